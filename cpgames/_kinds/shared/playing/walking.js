// Games of walking through rooms. A state has the `path` of rooms so far and the `moves`, and what its kind adds.
// A move is {door}: a side, or in a graph the number of the room beyond. Where the start is free, the first is {room}.
//
// data.doors[room][door]  the room beyond      data.ways[room][door]  that door's line on the map
// data.at[room]           its place on the map data.contents[room]    what is always drawn in it
// A kind's rules give start(data), step(data, state, to, door) and verdict(data, state). They may give
// things(data, state) as [sprite, room] pairs, line(data, state) as [room, door] pairs to draw in place of the trail,
// and progress(data, state). Clues are {move, dir}, unless the rules give their own holds and strays.

function walking(rules) {
  const COMPASS = { N: "north", E: "east", S: "south", W: "west" };
  const REACH = 76;
  const holds = rules.holds ?? ((data, state, clue) => state.moves[clue.move] === clue.dir);
  const strays = (data, state, solution) => state.moves.some((door, move) => solution[move]?.dir !== door);

  function apply(data, state, { door, room }) {
    if (!state.path.length)
      return room in data.doors ? { ...state, path: [room] } : "Pick a room to start in.";
    const to = data.doors[state.path.at(-1)][door];
    if (to === undefined) return "No door leads that way.";
    if (state.moves.length === data.moves) return "No moves are left.";
    const clue = data.clues.find((each) => each.move === state.moves.length && each.dir !== door);
    if (clue) return `A clue says that this move goes ${COMPASS[clue.dir]}.`;
    const changes = rules.step(data, state, to, door);
    if (typeof changes === "string") return changes;
    return { ...state, ...changes, path: [...state.path, to], moves: [...state.moves, door] };
  }

  function verdict(data, state) {
    const fault = state.path.length ? rules.verdict(data, state) : "Pick a room to start in.";
    return fault ?? (data.clues.every((clue) => holds(data, state, clue)) ? null : "A clue is not met.");
  }

  function mount({ stage, tools, play, say }, data) {
    stage.innerHTML = data.board + data.notes;
    const [map, notes] = stage.children;
    const sight = add(stage, "svg", {
      viewBox: "-112 -112 224 224",
      class: "sight",
      "text-anchor": "middle",
    });
    const [things, progress] = [add(map, "g"), add(stage, "p", { class: "progress" })];
    notes.classList.add("notes");
    stage.append(notes);
    const rooms = Object.keys(data.doors).map(Number);
    let state,
      hinted,
      cursor = null,
      whole = data.cols !== null; // a grid lies open; a maze is explored

    const pad = add(tools, "span", { class: "pad", role: "group", "aria-label": "Doors" });
    for (const [side, arrow] of data.sided ? Object.entries({ W: "←", N: "↑", S: "↓", E: "→" }) : [])
      button(pad, arrow, () => play({ door: side })).setAttribute("aria-label", `Go ${COMPASS[side]}`);
    const toggle = button(tools, "Map", () => key("m"));

    const here = () => state.path.at(-1);
    const exits = () => Object.entries(data.doors[here()]);
    const choices = () => (state.path.length ? exits().map(([, to]) => to) : rooms);

    function enter(room) {
      if (!state.path.length) return play({ room });
      const doors = exits().filter(([, to]) => to === room);
      if (doors.length > 1) say("Several doors lead there: pick one by its direction.");
      else play({ door: doors[0]?.[0] });
    }

    map.onclick = (event) => {
      const [x, y] = pointIn(map, event);
      const room = rooms.find(
        (each) => Math.abs(data.at[each][0] - x) <= 24 && Math.abs(data.at[each][1] - y) <= 24,
      );
      if (room !== undefined) enter(room);
    };
    sight.onclick = (event) => {
      const door = event.target.closest("[data-door]")?.dataset.door;
      if (door) play({ door });
    };

    const footprint = (room) =>
      state.path.includes(room) ? `<g class="visited">${frame(42)}<path d="M11-15l3 3 5-7"/></g>` : "";

    // What changes in a room, as opposed to its contents.
    function live(room, sprites) {
      const shown = sprites.filter(([, at]) => at === room).map(([sprite]) => data.sprites[sprite]);
      const named = hinted.some((clue) => clue.room === room || clue.link?.includes(room));
      return [
        ...shown,
        room === here() ? put([0, 0], frame(46), "here") : "",
        named ? put([0, 0], frame(38), "hinted") : "",
        room === cursor ? put([0, 0], frame(52), "cursor") : "",
      ].join("");
    }

    function drawSight(sprites) {
      const number = (room) => `<text x="-19" y="-11" class="number">${room}</text>`;
      const tile = (room) =>
        data.room + footprint(room) + (data.contents[room] ?? "") + number(room) + live(room, sprites);
      const reach = Math.max(REACH, 11 * exits().length);
      const beyond = exits().map(([door, to], place, all) => {
        const angle = (2 * Math.PI * place) / all.length;
        const [x, y] = (UNIT[door] ?? [Math.sin(angle), -Math.cos(angle)]).map((unit) => unit * reach);
        const mark = put([x / 2, y / 2], data.marks?.[[here(), to]] ?? "");
        return `<g data-door="${door}"><path class="door" d="M0 0L${x} ${y}"/>${put([x, y], tile(to), "room")}${mark}</g>`;
      });
      sight.setAttribute("viewBox", [-reach - 32, -reach - 32, 2 * reach + 64, 2 * reach + 64].join(" "));
      sight.innerHTML = beyond.join("") + put([0, 0], tile(here()), "room");
      const doors = exits().map(([door, to]) => `${COMPASS[door] ?? "a door"} to room ${to}`);
      sight.setAttribute("aria-label", `Room ${here()}: ${doors.join(", ")}`);
    }

    function draw() {
      const [sprites, mapped] = [rules.things?.(data, state) ?? [], whole || !state.path.length];
      map.style.display = mapped ? "" : "none";
      sight.style.display = mapped ? "none" : "";
      toggle.setAttribute("aria-pressed", mapped);
      progress.textContent =
        rules.progress?.(data, state) ?? `${state.moves.length} of ${counted(data.moves, "move")} made.`;
      if (!mapped) return drawSight(sprites);
      const line = rules.line?.(data, state) ?? state.moves.map((door, move) => [state.path[move], door]);
      const outline = line.map(([room, door]) => data.ways[room][door]).join("");
      const footprints = rooms.map((room) => put(data.at[room], footprint(room))).join("");
      map.querySelector(".trail").innerHTML =
        `${footprints}<path class="${rules.line ? "spine" : "walked"}" d="${outline}"/>`;
      things.innerHTML = rooms.map((room) => put(data.at[room], live(room, sprites))).join("");
    }

    function key(name) {
      const side = SIDE_OF_KEY[name];
      if (name === "m") whole = !whole;
      else if (side && data.sided && state.path.length) play({ door: side });
      else if (side && !choices().length) say("No door leads on from this room.");
      else if (side) {
        const [across, down] = UNIT[side];
        const next = choices().at((choices().indexOf(cursor) + across + down) % choices().length);
        cursor = cursor === null ? choices()[0] : ((data.cols && data.doors[cursor][side]) ?? next);
        say(`Room ${cursor}. Enter goes there.`);
      } else if (name === "Enter" && cursor !== null) enter(cursor);
      else return false;
      draw();
      return true;
    }

    return {
      key,
      show(now, clues) {
        if (now !== state) cursor = null;
        [state, hinted] = [now, clues];
        draw();
      },
    };
  }

  return {
    help: "Pick a neighbouring room to go there.",
    keys: "arrows go (or point at a room, then Enter), M map",
    start: (data) => ({ moves: [], ...rules.start(data) }),
    apply,
    verdict,
    holds,
    strays: rules.strays ?? strays,
    mount,
  };
}
