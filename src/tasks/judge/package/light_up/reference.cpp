// Some bulb must light the dark cell that has the fewest ways left, so each of those is tried in turn.

#include <bitset>
#include <iostream>
#include <vector>

using Cells = std::bitset<49>;

const int White = -2;

struct Board {
    int side;
    std::vector<int> tiles;
    // For a white cell, itself and all that it sees. For a wall, the white cells beside it.
    std::vector<Cells> reach;

    void look_from(int cell) {
        const int steps[4][2] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
        reach[cell][cell] = tiles[cell] == White;
        for (const auto& step : steps) {
            int row = cell / side + step[0];
            int column = cell % side + step[1];
            while (0 <= row && row < side && 0 <= column && column < side && tiles[row * side + column] == White) {
                reach[cell].set(row * side + column);
                if (tiles[cell] != White) break;
                row += step[0];
                column += step[1];
            }
        }
    }

    bool solve(Cells& bulbs, Cells free, Cells dark) const {
        Cells choice;
        bool is_done = true;
        for (int cell = 0; cell < side * side; cell++) {
            Cells ways = reach[cell] & free;
            int missing = dark[cell];
            if (tiles[cell] >= 0) {
                missing = tiles[cell] - int((reach[cell] & bulbs).count());
                if (missing == 0 && ways.any()) return solve(bulbs, free & ~ways, dark);
            }
            if (missing < 0 || missing > int(ways.count())) return false;
            if (missing > 0 && (is_done || ways.count() < choice.count())) {
                choice = ways;
                is_done = false;
            }
        }
        for (int cell = 0; cell < side * side; cell++) {
            if (!choice[cell]) continue;
            bulbs.set(cell);
            if (solve(bulbs, free & ~reach[cell], dark & ~reach[cell])) return true;
            bulbs.reset(cell);
            free.reset(cell);
        }
        return is_done;
    }
};

int main() {
    int count;
    std::cin >> count;
    while (count--) {
        Board board;
        std::cin >> board.side;
        int area = board.side * board.side;
        board.tiles.resize(area);
        board.reach.resize(area);
        Cells white, bulbs;
        for (int& tile : board.tiles) std::cin >> tile;
        for (int cell = 0; cell < area; cell++) {
            white[cell] = board.tiles[cell] == White;
            board.look_from(cell);
        }
        board.solve(bulbs, white, white);
        for (int cell = 0; cell < area; cell++) {
            std::cout << bulbs[cell] << ((cell + 1) % board.side ? " " : "\n");
        }
    }
}
