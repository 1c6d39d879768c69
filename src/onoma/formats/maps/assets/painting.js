// One frame of a WorldMap: land, then marks, then as many names as fit.

const MOST_LABELS = 40;

function paint(map) {
  const { canvas, pen, scale } = map;
  const { clientWidth: width, clientHeight: height } = canvas;
  const [left, top] = map.onScreen([0, 0]);
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";
  pen.save();
  pen.transform(scale, 0, 0, scale, left, top);
  paintLand(map);
  pen.restore();
  const visible = map.marks.filter((mark) => {
    [mark.x, mark.y] = [mark.at[0] * scale + left, mark.at[1] * scale + top];
    return mark.x > -20 && mark.y > -20 && mark.x < width + 20 && mark.y < height + 20;
  });
  const chosen = visible.findIndex((mark) => mark.place === map.chosen);
  if (chosen > 0) visible.unshift(...visible.splice(chosen, 1));
  for (const mark of visible.toReversed()) paintMark(map, mark);
  paintLabels(map, visible);
}

function paintLand({ pen, scale, colours, countries, shaded, chosen }) {
  pen.lineWidth = 0.6 / scale;
  pen.strokeStyle = colours.border;
  for (const [code, { path }] of countries) {
    pen.fillStyle = colours.land;
    pen.fill(path, "evenodd");
    const mark = shaded.get(code);
    if (mark) {
      pen.fillStyle = colours.country;
      pen.globalAlpha = mark.place === chosen ? 0.95 : 0.12 + 0.5 * mark.share;
      pen.fill(path, "evenodd");
      pen.globalAlpha = 1;
    }
    pen.stroke(path);
  }
}

function paintMark({ pen, colours, chosen }, { place, x, y, radius, isSite }) {
  const circle = (size) => {
    pen.beginPath();
    pen.arc(x, y, size, 0, 2 * Math.PI);
  };
  const isRegion = place.shape === "region";
  pen.fillStyle = isSite ? colours.study : colours.accent;
  pen.strokeStyle = isRegion ? pen.fillStyle : "#fff";
  pen.lineWidth = isRegion ? 1.3 : 0.8;
  pen.setLineDash(isRegion ? [3, 2] : []);
  circle(radius);
  if (!isRegion) pen.fill();
  pen.stroke();
  if (place === chosen) {
    pen.setLineDash([]);
    pen.strokeStyle = colours.ink;
    pen.lineWidth = 2;
    circle(radius + 3);
    pen.stroke();
  }
}

function paintLabels({ pen, colours, font }, marks) {
  Object.assign(pen, { font, textBaseline: "middle", fillStyle: colours.ink, strokeStyle: "#ffffffd0", lineWidth: 3 });
  pen.setLineDash([]);
  const taken = [];
  const obstacles = marks.slice(0, 50 * MOST_LABELS);
  for (const mark of marks.slice(0, 5 * MOST_LABELS)) {
    const { place, x, y, radius } = mark;
    const width = pen.measureText(place.name).width;
    const isFree = (left) =>
      !taken.some((label) => label.left < left + width + 8 && left < label.right + 8 && Math.abs(label.y - y) < 14) &&
      !obstacles.some((other) => other !== mark && other.x > left - 3 && other.x < left + width + 3 && Math.abs(other.y - y) < 7);
    const left = [x + radius + 4, x - radius - 4 - width].find(isFree);
    if (left === undefined) continue;
    pen.strokeText(place.name, left, y);
    pen.fillText(place.name, left, y);
    if (taken.push({ left, right: left + width, y }) === MOST_LABELS) return;
  }
}
