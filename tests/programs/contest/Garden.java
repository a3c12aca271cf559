// A contestant's solution to the garden. The tests put a fault in place of the word `none` below.

import java.util.*;

public class Garden {
    static final String FAULT = "none";
    static final int DRY = 0, GREEN = 1, RED = 2, FLOWER = 3, LAKE = 4;
    static int width;
    static int[] start;
    static List<Integer> sites = new ArrayList<>();

    static int flowers() {
        int[] cells = start.clone(), second = new int[cells.length], queue = new int[cells.length];
        int end = 0, count = 0;
        for (int site : sites) if (cells[site] != DRY) queue[end++] = site;
        for (int next = 0; next < end; next++) {
            int cell = queue[next];
            if (cells[cell] == FLOWER) continue;
            for (int side : new int[] {cell - 1, cell + 1, cell - width, cell + width}) {
                if (cells[side] == DRY) {
                    cells[side] = cells[cell];
                    second[side] = second[cell] + 1;
                    queue[end++] = side;
                } else if (cells[side] == GREEN + RED - cells[cell] && second[side] > second[cell]) {
                    cells[side] = FLOWER;
                    count++;
                }
            }
        }
        return count;
    }

    static int most(int site, int green, int red) {
        if (green < 0 || red < 0 || green + red > sites.size() - site) return 0;
        if (site == sites.size()) return flowers();
        int most = 0;
        for (int dose : new int[] {GREEN, RED, DRY}) {
            start[sites.get(site)] = dose;
            most = Math.max(most, most(site + 1, green - (dose == GREEN ? 1 : 0), red - (dose == RED ? 1 : 0)));
        }
        return most;
    }

    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        int rows = in.nextInt(), columns = in.nextInt(), green = in.nextInt(), red = in.nextInt();
        width = columns + 2;
        start = new int[(rows + 2) * width];
        Arrays.fill(start, LAKE);
        for (int cell = 0; cell < rows * columns; cell++) {
            int place = (cell / columns + 1) * width + cell % columns + 1, ground = in.nextInt();
            if (ground != 0) start[place] = DRY;
            if (ground == 2) sites.add(place);
        }
        List<byte[]> hoard = new ArrayList<>();
        while (FAULT.equals("loop")) Thread.onSpinWait();
        while (FAULT.equals("hog")) hoard.add(new byte[1 << 20]);
        while (FAULT.equals("flood")) System.out.println("1".repeat(1000));
        if (FAULT.equals("sleep")) Thread.sleep(600_000);
        if (FAULT.equals("crash")) throw new IllegalStateException("on purpose");
        int most = most(0, green, red);
        System.out.println(FAULT.equals("wrong") ? Math.min(most, 2) : most);
    }
}
