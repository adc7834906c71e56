// Draws each scout's way on the map, numbered as in the list. Pointing at a line picks out its way.

const BADGE_RADIUS = 9;

function drawWay({ pen, scale }, { path, colour, flies }) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5, lineJoin: "round" });
  pen.setLineDash(flies ? [7, 5] : []);
  pen.beginPath();
  for (const [x, y] of path) pen.lineTo(x * scale, y * scale);
  pen.stroke();
  pen.setLineDash([]);
}

// Looks at one place stand in a row, towards the middle of the map.
function badgePoints(map, looks) {
  const points = [];
  for (const { path } of looks) {
    const point = { x: path.at(-1)[0] * map.scale, y: path.at(-1)[1] * map.scale };
    const step = point.x < map.width / 2 ? 3 : -3;
    while (points.some((other) => pixelsApart(other, point) < 2 * BADGE_RADIUS)) point.x += step;
    points.push(point);
  }
  return points;
}

function drawBadge({ pen }, { x, y }, number, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, BADGE_RADIUS, 0, 2 * Math.PI);
  pen.fill();
  Object.assign(pen, { font: `700 11px ${FONT}`, textAlign: "center", textBaseline: "middle", fillStyle: "#14181d" });
  pen.fillText(number, x, y + 0.5);
}

function drawPlan(map, { looks, mains }, chosen) {
  map.draw(0);
  const emphasise = (at) => (map.pen.globalAlpha = chosen === null || at === chosen ? 1 : 0.25);
  looks.forEach((look, at) => {
    emphasise(at);
    drawWay(map, look);
  });
  badgePoints(map, looks).forEach((point, at) => {
    emphasise(at);
    drawBadge(map, point, at + 1, looks[at].colour);
  });
  map.pen.globalAlpha = 1;
  for (const [name, x, y] of mains) map.label(name, x * map.scale, y * map.scale, 20, "#f2f4f7", 700);
}

{
  const root = document.getElementById("scout-plan");
  const plan = JSON.parse(document.getElementById("scout-plan-drawing").textContent);
  const map = Minimap.bare(root.querySelector("canvas"), plan.map);
  new ResizeObserver(() => {
    map.resize();
    drawPlan(map, plan, null);
    root.dataset.ready = "";
  }).observe(map.canvas);
  root.querySelectorAll("li[tabindex]").forEach((line, at) => {
    for (const event of ["pointerenter", "focus"]) line.addEventListener(event, () => drawPlan(map, plan, at));
    for (const event of ["pointerleave", "blur"]) line.addEventListener(event, () => drawPlan(map, plan, null));
  });
}
