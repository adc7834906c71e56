// Draws the page's figure. Each point carries the address that a click on it opens.
const chart = document.getElementById("chart");
const figure = JSON.parse(document.getElementById("figure").textContent);
figure.layout.font.color = getComputedStyle(chart).color;
Plotly.newPlot(chart, figure.data, figure.layout, { displayModeBar: false, responsive: true });
chart.on("plotly_click", (click) => location.assign(click.points[0].customdata));
