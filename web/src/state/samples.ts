import board from "../../../docs/samples/board.txt?raw";
import garden from "../../../docs/samples/garden.txt?raw";

export const FIRST_BOARD = "7x7:i1BfBa0bB3aBBb1aBf12i";
export const FIRST_GARDEN = garden;

export const SAMPLES: Record<string, string> = {
  "Easy 7x7": FIRST_BOARD,
  "The manual's board": board,
  "Hard 10x10": "10x10:0Be1aBb3b1c11gBl2p1l0gBBcBb2bBaBe1B",
  "Expert 14x14": "14x14:dBd11n2c0c2c0dBb2f1cBa2j1e1Ba1b2hBBBjBBBh0bBa2Be1jBa1c3f2bBdBcBc1c0nBBd2d",
  "Pigeonholes, unsolvable": "10x7:0gBBBBg00gBBBBg00gBBBBg00gBB",
  "A garden": garden,
};
