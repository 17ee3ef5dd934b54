games.snake = walking({
  start: ({ start, body, apples }) => ({ path: [start], body, apples }),
  step(data, { body, apples }, to) {
    if (!apples.length) return "The last apple is eaten, so the game is over.";
    if (to === body[1]) return "The snake cannot turn back on itself.";
    const kept = apples.includes(to) ? body : body.slice(0, -1);
    if (kept.includes(to)) return "The snake would run into itself.";
    return { body: [to, ...kept], apples: apples.filter((apple) => apple !== to) };
  },
  verdict: (data, { apples }) => (apples.length ? `${counted(apples.length, "apple")} still to eat.` : null),
  things: (data, { body, apples }) => [
    ...apples.map((room) => ["apple", room]),
    ...body.map((room, place) => [
      place === 0 ? "head" : place === body.length - 1 ? "tail" : "segment",
      room,
    ]),
  ],
  line: (data, { body }) =>
    body
      .slice(1)
      .map((room, place) => [
        room,
        Object.keys(data.doors[room]).find((door) => data.doors[room][door] === body[place]),
      ]),
});
