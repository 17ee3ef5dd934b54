{
  // The cells that a route enters, the arrows that it rides, and how it fails, if it does.
  function drive(data, laid, colour) {
    let { start: cell, heading, destinations } = data.routes[colour];
    const [cells, ridden, met, waiting] = [[], [], new Set(), new Set(destinations)];
    const end = (failure) => ({ colour, cells, ridden, failure });
    for (;;) {
      cells.push(cell);
      if (met.has(cell + heading)) return end("circles for ever");
      met.add(cell + heading);
      waiting.delete(cell);
      if (!waiting.size) return end(null);
      const arrow = laid.find(
        ([shape, tail]) =>
          tail === cell && data.shapes[shape].colour === colour && data.shapes[shape].heading === heading,
      );
      if (arrow) {
        const shape = data.shapes[arrow[0]];
        ridden.push(arrow);
        cells.push(...shape.cells.slice(1).map((offset) => arrow[1] + offset));
        [cell, heading] = [cells.at(-1), shape.out];
      } else if (cell in data.curves) heading = data.curves[cell][heading];
      if (!heading) return end("runs into the side of a curve");
      cell = data.streets[cell][heading];
      if (cell === undefined) return end("runs out of street");
    }
  }

  const drives = (data, laid) => Object.keys(data.routes).map((colour) => drive(data, laid, colour));

  games.citymaze = placing({
    misfit: "It does not fit there: an arrow lies wholly on free crossroads.",
    verdict(data, laid) {
      const driven = drives(data, laid);
      const failed = driven.find((each) => each.failure);
      if (failed) return `The ${failed.colour} route ${failed.failure}.`;
      return driven.flatMap((each) => each.ridden).length < laid.length ? "An arrow is never ridden." : null;
    },
    overlay(data, laid, board, point) {
      const lines = drives(data, laid).map(({ colour, cells }, lane) => {
        const { ink, dash } = data.routes[colour];
        const line = `<path d="M${cells.map(point).join(" ")}" stroke="${ink}" stroke-dasharray="${dash}"/>`;
        return put([4 * lane, 4 * lane], line, "route");
      });
      board.querySelector(".routes").innerHTML = lines.join("");
    },
  });
}
