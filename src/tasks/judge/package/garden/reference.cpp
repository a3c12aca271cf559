// Tries every placement, and plays each out by a breadth-first search.

#include <algorithm>
#include <iostream>
#include <vector>

enum Cell { Dry, Green, Red, Flower, Lake };

// The grid has a shore of lakes, so that every land cell has four neighbours.
int flowers(std::vector<int> cells, int width, std::vector<int> queue) {
    std::vector<int> second(cells.size(), 0);
    int count = 0;
    for (std::size_t next = 0; next < queue.size(); next++) {
        int cell = queue[next];
        if (cells[cell] == Flower) continue;
        for (int side : {cell - 1, cell + 1, cell - width, cell + width}) {
            if (cells[side] == Dry) {
                cells[side] = cells[cell];
                second[side] = second[cell] + 1;
                queue.push_back(side);
            } else if (cells[side] + cells[cell] == Green + Red && second[side] == second[cell] + 1) {
                cells[side] = Flower;
                count++;
            }
        }
    }
    return count;
}

int main() {
    int rows, columns, green, red;
    std::cin >> rows >> columns >> green >> red;
    int width = columns + 2;
    std::vector<int> cells((rows + 2) * width, Lake);
    std::vector<int> sites;
    for (int row = 1; row <= rows; row++) {
        for (int column = 1; column <= columns; column++) {
            int ground;
            std::cin >> ground;
            if (ground != 0) cells[row * width + column] = Dry;
            if (ground == 2) sites.push_back(row * width + column);
        }
    }

    std::vector<int> doses(sites.size() - green - red, Dry);
    doses.insert(doses.end(), green, Green);
    doses.insert(doses.end(), red, Red);
    int most = 0;
    do {
        std::vector<int> used;
        for (std::size_t site = 0; site < sites.size(); site++) {
            cells[sites[site]] = doses[site];
            if (doses[site] != Dry) used.push_back(sites[site]);
        }
        most = std::max(most, flowers(cells, width, used));
    } while (std::next_permutation(doses.begin(), doses.end()));
    std::cout << most << "\n";
}
