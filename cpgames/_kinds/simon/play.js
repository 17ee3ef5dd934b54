games.simon = walking({
  start: (data) => ({ path: [data.start] }),
  step(data, { path, moves }, to) {
    const wanted = data.sequence[moves.length];
    if (data.colours[to] !== wanted)
      return `That room is ${data.colours[to]}, but the next colour is ${wanted}.`;
    return !data.revisit && path.includes(to) ? "You have been in that room." : {};
  },
  verdict: (data, { moves }) =>
    moves.length < data.moves ? `${counted(data.moves - moves.length, "colour")} to go.` : null,
  progress: (data, { moves }) =>
    `${moves.length} of ${counted(data.moves, "move")} made.` +
    (moves.length < data.moves ? ` Next: ${data.sequence[moves.length]}.` : ""),
});
