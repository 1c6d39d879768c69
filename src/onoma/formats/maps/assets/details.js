// The side panel: a place's sentences by paper, or a paper's by place.

const DOUBTFUL_SCORE = 0.7;

function placeKey(place, isSite) {
  return element("i", { className: `key ${place.shape}${isSite && ["dot", "region"].includes(place.shape) ? " study" : ""}` });
}

const placeLine = (place) => [place.kindName, place.within].filter(Boolean).join(" · ");

const outsideLink = (text, href) => element("a", { href, target: "_blank", rel: "noreferrer" }, text);

function quotation([text, page, section, , mentions], number) {
  // Offsets count code points, and JavaScript's strings do not.
  const characters = [...text];
  const quote = element("blockquote");
  let done = 0;
  let leastScore = 1;
  for (const [place, start, end, score] of mentions) {
    if (place !== number || start < done) continue;
    quote.append(characters.slice(done, start).join(""), element("mark", {}, characters.slice(start, end).join("")));
    done = end;
    leastScore = Math.min(leastScore, score ?? 1);
  }
  const doubt = leastScore < DOUBTFUL_SCORE && `${Math.round(100 * leastScore)}% sure of this place`;
  const notes = [page && `page ${page}`, section, doubt].filter(Boolean).join(" · ");
  quote.append(characters.slice(done).join(""), element("cite", {}, notes));
  return quote;
}

function evidence(use, heading, note) {
  const quotes = element("div");
  const badge = use.isSite && element("span", { className: "badge" }, "likely study site");
  return element(
    "article",
    {},
    element("h3", {}, heading),
    element("p", { className: "faint" }, `${note} · ${counted(use.mentions, "mention")}`, badge),
    quotes,
    appendInSteps(quotes, use.sentences, (sentence) => quotation(sentence, use.number), 3),
  );
}

function listOf(uses, render) {
  const list = element("div");
  return [list, appendInSteps(list, uses, render, 20)];
}

function placeDetails(place, choose) {
  const { lat, lon, geonames_id: id } = place;
  const position = lat != null && lon != null && `${place.is_area ? "Centre " : ""}${lat.toFixed(2)}, ${lon.toFixed(2)} `;
  const uses = place.uses.toSorted((a, b) => b.isSite - a.isSite || b.mentions - a.mentions);
  return [
    element("h2", {}, place.name),
    element("p", { className: "faint" }, placeLine(place)),
    element("p", { className: "faint" }, position, id && outsideLink("GeoNames", `https://www.geonames.org/${Number(id)}`)),
    ...listOf(uses, (use) => evidence(use, link(use.paper.label, () => choose(use.paper)), use.paper.name)),
  ];
}

function paperDetails(paper, choose) {
  const ranked = paper.ranking.map((place) => paper.uses.get(place)).filter(Boolean);
  const uses = [...new Set([...ranked, ...paper.uses.values()])];
  const doi = paper.doi && outsideLink(paper.doi, `https://doi.org/${encodeURIComponent(paper.doi.toWellFormed())}`);
  return [
    element("h2", {}, paper.label),
    element("p", { className: "faint" }, paper.file ?? paper.name, " ", doi),
    element("p", { className: "warning" }, paper.problem),
    ...listOf(uses, (use) => evidence(use, link(use.place.name, () => choose(use.place)), placeLine(use.place))),
  ];
}

function overview(papers, choose) {
  const site = (place) => element("span", { className: "site" }, placeKey(place, true), link(place.name, () => choose(place)));
  const entry = (paper) =>
    element("article", {}, element("h3", {}, link(paper.label, () => choose(paper))), element("p", {}, ...paper.namedSites.map(site)));
  return [
    element("h2", {}, "Likely study sites"),
    element("p", { className: "faint" }, "Choose a place or a paper to read its sentences."),
    ...listOf(papers.filter((paper) => paper.sites.length), entry),
  ];
}
