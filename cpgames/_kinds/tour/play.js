{
  const joins = (data, link, a, b) =>
    (link[0] === a && link[1] === b) || (!data.directed && link[0] === b && link[1] === a);
  const uses = (data, path, link) => path.slice(1).some((room, move) => joins(data, link, path[move], room));

  // An undirected loop may be walked either way, but its clues count towards the first room's lower neighbour.
  const spelt = (data, path) =>
    data.loop && path.length > data.rooms && path[1] > path.at(-2) ? [...path].reverse() : path;

  const meets = (data, path, clue) =>
    clue.link ? uses(data, path, clue.link) === (clue.used ?? true) : path[clue.step] === clue.room;

  // Whether a walk so far can no longer meet a clue. One that has passed a room has settled that room's links.
  function breaks(data, path, clue) {
    if (!clue.link) return clue.step < path.length ? !meets(data, path, clue) : path.includes(clue.room);
    if (clue.used === false) return uses(data, path, clue.link);
    return (
      !uses(data, path, clue.link) &&
      path.slice(data.closed ? 1 : 0, -1).some((room) => clue.link.includes(room))
    );
  }

  function misses(data, path, clues) {
    const mirrored = clues.map((clue) => (clue.step ? { ...clue, step: data.rooms - clue.step } : clue));
    return (data.loop ? [clues, mirrored] : [clues]).every((way) =>
      way.some((clue) => breaks(data, path, clue)),
    );
  }

  games.tour = walking({
    start: (data) => ({ path: data.start === null ? [] : [data.start] }),
    step(data, { path }, to) {
      const home = data.closed && path.length === data.rooms && to === path[0];
      if (path.includes(to) && !home) return "You have been in that room.";
      const here = path.at(-1);
      const lock = data.locks.find(({ link, key }) => joins(data, link, here, to) && !path.includes(key));
      if (lock) return `That door is locked until you have key ${lock.name}.`;
      return misses(data, [...path, to], data.clues) ? "That move goes against a clue." : {};
    },
    verdict(data, { path }) {
      if (path.length < data.rooms) return `${counted(data.rooms - path.length, "room")} still to visit.`;
      if (data.closed && path.length === data.rooms) return "Go back to the first room to close the loop.";
      return data.end === null || path.at(-1) === data.end ? null : `The tour must end in room ${data.end}.`;
    },
    // An unused link counts only once the walk has gone by it.
    holds: (data, { path }, clue) =>
      meets(data, spelt(data, path), clue) &&
      (clue.used !== false || path.length > data.moves || breaks(data, path, { link: clue.link })),
    strays: (data, { path }, solution) => misses(data, path, solution),
    progress: (data, { path }) =>
      path.length
        ? `${new Set(path).size} of ${counted(data.rooms, "room")} visited.`
        : "Pick a room to start in.",
  });
}
