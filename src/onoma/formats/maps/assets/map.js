// A map of the world on a canvas, which stays smooth with tens of thousands of marks.

const CLOSEST_SCALE = 40000;
const NARROWEST_FIT = 0.3;

/** The Equal Earth projection (Šavrič, Patterson and Jenny 2018), with y pointing down. */
function project(lon, lat) {
  const [a, b, c, d, m] = [1.340264, -0.081106, 0.000893, 0.003796, Math.sqrt(3) / 2];
  const t = Math.asin(m * Math.sin((lat * Math.PI) / 180));
  const slope = a + 3 * b * t ** 2 + 7 * c * t ** 6 + 9 * d * t ** 8;
  return [(lon * Math.PI * Math.cos(t)) / (180 * m * slope), -(a * t + b * t ** 3 + c * t ** 7 + d * t ** 9)];
}

function countryShape(rings) {
  const path = new Path2D();
  let mainland = [];
  for (const ring of rings) {
    const corners = Array.from({ length: ring.length / 2 }, (_, i) => project(ring[2 * i], ring[2 * i + 1]));
    corners.forEach(([x, y], i) => (i ? path.lineTo(x, y) : path.moveTo(x, y)));
    path.closePath();
    if (corners.length > mainland.length) mainland = corners;
  }
  return { path, mainland };
}

/** A mark is {place, weight, isSite}. `describe(place)` gives its tooltip. */
class WorldMap {
  marks = [];
  shaded = new Map();
  chosen = null;
  centre = [0, 0];
  scale = 1;

  constructor(canvas, tooltip, countries, { choose, describe }) {
    Object.assign(this, { canvas, tooltip, choose, describe, pen: canvas.getContext("2d") });
    this.countries = new Map(countries.map(({ code, rings }) => [code, countryShape(rings)]));
    const style = getComputedStyle(canvas);
    const names = ["land", "border", "country", "accent", "study", "ink"];
    this.colours = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.font = `11px ${style.fontFamily}`;
    this.listen();
    new ResizeObserver(() => (this.moved ? this.redraw() : this.fit())).observe(canvas);
  }

  show(marks, chosen) {
    const ofShape = (...shapes) => marks.filter(({ place }) => shapes.includes(place.shape));
    const heaviest = marks.reduce((most, mark) => Math.max(most, mark.weight), 8);
    const crowding = marks.length > 2000 ? 0.55 : 1;
    for (const mark of marks) {
      mark.share = Math.sqrt(mark.weight / heaviest);
      mark.radius = ((mark.place.shape === "region" ? 4 : 2.5) + 6 * mark.share) * crowding;
      mark.at = project(mark.place.lon, mark.place.lat);
    }
    this.shaded = new Map(ofShape("country").map((mark) => [mark.place.country, mark]));
    this.marks = ofShape("dot", "region").sort((a, b) => b.isSite - a.isSite || b.weight - a.weight);
    this.chosen = chosen;
    this.redraw();
  }

  /** Frame everything shown. */
  fit() {
    const outlines = [...this.shaded.keys()].flatMap((code) => this.countries.get(code)?.mainland ?? []);
    const points = this.marks.map((mark) => mark.at).concat(outlines);
    if (!points.length) points.push(project(-180, 0), project(180, 0), project(0, 85), project(0, -60));
    const extent = (axis) => points.reduce(([low, high], at) => [Math.min(low, at[axis]), Math.max(high, at[axis])], [Infinity, -Infinity]);
    const [[left, right], [top, bottom]] = [extent(0), extent(1)];
    const { clientWidth, clientHeight } = this.canvas;
    this.centre = [(left + right) / 2, (top + bottom) / 2];
    this.scale = 0.86 * Math.min(clientWidth / Math.max(right - left, NARROWEST_FIT), clientHeight / Math.max(bottom - top, NARROWEST_FIT));
    this.moved = false;
    this.redraw();
  }

  /** Move to a place if it is out of sight. */
  reveal(place) {
    if (place.shape === "undrawn" || place.lat == null) return;
    const at = project(place.lon, place.lat);
    if (!this.inSight(this.onScreen(at))) this.moveTo(at);
  }

  moveTo([x, y]) {
    const [[east], [, south]] = [project(180, 0), project(0, -90)];
    this.centre = [Math.max(-east, Math.min(east, x)), Math.max(-south, Math.min(south, y))];
    this.moved = true;
    this.redraw();
  }

  /** Zoom, keeping the point (x, y) of the screen where it is. */
  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const before = this.onMap(x, y);
    this.scale = Math.max(this.canvas.clientWidth / 10, Math.min(CLOSEST_SCALE, this.scale * factor));
    const after = this.onMap(x, y);
    this.moveTo(this.centre.map((value, axis) => value + before[axis] - after[axis]));
  }

  onScreen([x, y]) {
    const { centre, scale, canvas } = this;
    return [(x - centre[0]) * scale + canvas.clientWidth / 2, (y - centre[1]) * scale + canvas.clientHeight / 2];
  }

  onMap(x, y) {
    const [left, top] = this.onScreen([0, 0]);
    return [(x - left) / this.scale, (y - top) / this.scale];
  }

  inSight([x, y]) {
    return x > 0 && y > 0 && x < this.canvas.clientWidth && y < this.canvas.clientHeight;
  }

  placeAt(x, y) {
    const [mapX, mapY] = this.onMap(x, y);
    let nearest = { gap: Infinity };
    for (const { place, at, radius } of this.marks) {
      const gap = Math.hypot(at[0] - mapX, at[1] - mapY) * this.scale;
      if (gap <= radius + 3 && gap < nearest.gap) nearest = { gap, place };
    }
    const inside = ([, { path }]) => this.pen.isPointInPath(path, mapX, mapY, "evenodd");
    this.pen.resetTransform();
    return nearest.place ?? this.shaded.get([...this.countries].findLast(inside)?.[0])?.place;
  }

  listen() {
    const { canvas, tooltip } = this;
    let drag = null;
    canvas.onpointerdown = (event) => {
      drag = { x: event.offsetX, y: event.offsetY, centre: this.centre, far: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = ({ offsetX: x, offsetY: y }) => {
      const place = drag ? null : this.placeAt(x, y);
      tooltip.hidden = !place;
      canvas.style.cursor = place ? "pointer" : "";
      if (place) {
        tooltip.textContent = this.describe(place);
        tooltip.style.left = `${Math.min(x + 12, canvas.clientWidth - 260)}px`;
        tooltip.style.top = `${Math.max(y - 34, 0)}px`;
      } else if (drag && (drag.far ||= Math.hypot(x - drag.x, y - drag.y) > 4)) {
        this.moveTo([drag.centre[0] - (x - drag.x) / this.scale, drag.centre[1] - (y - drag.y) / this.scale]);
      }
    };
    canvas.onpointerup = (event) => {
      const place = drag && !drag.far && this.placeAt(event.offsetX, event.offsetY);
      drag = null;
      if (place) this.choose(place);
    };
    canvas.onpointercancel = canvas.onpointerleave = () => {
      drag = null;
      tooltip.hidden = true;
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
    };
  }

  redraw() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => paint(this));
  }
}
