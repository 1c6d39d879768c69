// The report's state, and the wiring between filters, map, tables and side panel.

const data = JSON.parse(byId("data").textContent);
const collection = new Collection(data);
const map = new WorldMap(document.querySelector("canvas"), byId("tooltip"), data.countries, {
  choose,
  describe: (place) => `${place.name} · ${place.kindName} · ${counted(place.uses.length, "paper")}`,
});
const isPaper = (item) => Boolean(item?.sentences);
const siteNames = (paper) => paper.namedSites.map((place) => place.name).join(", ");

// A row's first cell is a button so that the keyboard reaches it. The row takes the click.
const COLUMNS = {
  places: [
    { title: "Place", value: (place) => place.name, cell: (place) => element("span", {}, placeKey(place, place.studies), link(place.name)) },
    { title: "Kind", value: (place) => place.kindName },
    { title: "In", value: (place) => place.within },
    { title: "Study site of", value: (place) => place.studies, number: true },
    { title: "Papers", value: (place) => place.uses.length, number: true },
    { title: "Mentions", value: (place) => place.mentions, number: true },
  ],
  papers: [
    { title: "Paper", value: (paper) => paper.label, cell: (paper) => element("div", {}, link(paper.label), paper.title && element("cite", {}, paper.name)) },
    { title: "Status", value: (paper) => paper.status, cell: (paper) => element("span", { className: paper.isFaulty ? "warning" : "" }, paper.status, element("cite", {}, paper.problem)) },
    { title: "Likely study sites", value: siteNames },
    { title: "Places", value: (paper) => paper.uses.size, number: true },
    { title: "Mentions", value: (paper) => paper.mentions, number: true },
  ],
};

let shown;
let chosen = null;
let tab = "places";

function applyFilters() {
  shown = collection.filter({
    query: byId("search").value,
    sitesOnly: byId("sites-only").checked,
    backMatter: byId("back-matter").checked,
  });
  const resolved = shown.places.filter((place) => place.resolved).length;
  const unresolved = shown.places.length - resolved;
  const duplicates = shown.papers.filter((paper) => paper.isDuplicate).length;
  byId("summary").textContent = [
    counted(shown.papers.length - duplicates, "paper"),
    duplicates && counted(duplicates, "duplicate"),
    counted(resolved, "place"),
    counted(shown.papers.reduce((sum, paper) => sum + paper.mentions, 0), "mention"),
    unresolved && `${counted(unresolved, "name")} not resolved`,
  ].filter(Boolean).join(" · ");
  showTable(tab);
  choose(shown.places.includes(chosen) || shown.papers.includes(chosen) ? chosen : null);
}

function showTable(name) {
  tab = name;
  byId("by-place").ariaPressed = String(tab === "places");
  byId("by-paper").ariaPressed = String(tab === "papers");
  byId("table").replaceChildren(sortableTable(COLUMNS[tab], shown[tab], choose));
  byId("table").scrollTop = 0;
}

/** Show a place, a paper, or with null everything. A paper gets the map to itself. */
function choose(item) {
  const refit = isPaper(item) || isPaper(chosen);
  chosen = item;
  const marks = isPaper(item)
    ? [...item.uses.values()].map(({ place, mentions, isSite }) => ({ place, weight: mentions, isSite }))
    : shown.places.map((place) => ({ place, weight: place.uses.length, isSite: place.studies > 0 }));
  map.show(marks, item);
  if (refit) map.fit();
  if (item && !isPaper(item)) map.reveal(item);
  const close = element("button", { className: "close", ariaLabel: "Show everything", onclick: () => choose(null) }, "×");
  const details = isPaper(item) ? paperDetails : placeDetails;
  byId("details").replaceChildren(...(item ? [close, ...details(item, choose)] : overview(shown.papers, choose)));
  byId("details").scrollTop = 0;
}

let typing;
byId("search").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => {
    applyFilters();
    map.fit();
  }, 150);
};
byId("sites-only").onchange = byId("back-matter").onchange = applyFilters;
byId("by-place").onclick = () => showTable("places");
byId("by-paper").onclick = byId("problems").onclick = () => showTable("papers");
byId("zoom-in").onclick = () => map.zoom(1.8);
byId("zoom-out").onclick = () => map.zoom(1 / 1.8);
byId("zoom-fit").onclick = () => map.fit();

const problems = data.papers.filter((paper) => paper.isFaulty).length;
byId("problems").hidden = !problems;
byId("problems").textContent = `${counted(problems, "input")} not read in full`;
if (problems === data.papers.length) tab = "papers";
applyFilters();
map.fit();
