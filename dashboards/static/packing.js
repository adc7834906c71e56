// The reverse of `packed` in packing.py.

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const json = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  return JSON.parse(json, (_, value) => (value?.columns ? rowsOf(value) : value));
}

function rowsOf({ columns, stepped }) {
  for (const name of stepped) columns[name].forEach((step, at, all) => (all[at] = step + (all[at - 1] ?? 0)));
  const names = Object.keys(columns);
  return columns[names[0]].map((_, at) => Object.fromEntries(names.map((name) => [name, columns[name][at]])));
}
