// Opens each argument, a link or the text of a file, in pzpr. Prints the link that pzpr would write
// for it, and whether pzpr calls it solved.
const { Puzzle } = require("pzpr");

for (const text of process.argv.slice(2)) {
  const puzzle = new Puzzle().open(text);
  console.log(puzzle.getURL(), puzzle.check(true).complete ? "complete" : "incomplete");
}
