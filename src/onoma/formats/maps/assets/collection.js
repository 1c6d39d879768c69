// The papers and places of a report, and what the filters leave of them.

const KIND_NAMES = { admin1: "province or state", admin2: "county or district" };

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** How a place is drawn. An area's centre is never a dot. */
function shapeOf(place) {
  if (place.kind === "country") return "country";
  if (place.lat == null || place.lon == null) return "undrawn";
  if (!place.is_area) return "dot";
  return ["continent", "region"].includes(place.kind) ? "undrawn" : "region";
}

function kindOf({ resolved, kind, is_area: isArea }) {
  if (!resolved) return "not resolved";
  if (isArea && ["town", "site", "feature"].includes(kind)) return `near this ${kind}`;
  return KIND_NAMES[kind] ?? kind ?? "place";
}

const isNamesake = (one, other) => ["name", "admin1", "country"].every((key) => one[key] === other[key]);

class Collection {
  constructor({ countries, papers, places }) {
    const countryNames = new Map(countries.map(({ code, name }) => [code, name]));
    for (const place of places) {
      const country = place.kind === "country" ? null : countryNames.get(place.country) ?? place.country;
      place.resolved = "is_area" in place;
      place.shape = shapeOf(place);
      place.kindName = kindOf(place);
      place.within = [place.kind !== "admin1" && place.admin1, country].filter(Boolean).join(", ");
      place.searched = folded(`${place.name}, ${place.within}`);
    }
    for (const paper of papers) {
      paper.label = paper.title || paper.name;
      paper.ranking = paper.ranking.map((number) => places[number]);
      paper.sites = paper.ranking.slice(0, paper.sites);
      paper.namedSites = paper.sites.filter((site, at) => at === paper.sites.findIndex((other) => isNamesake(site, other)));
      paper.isDuplicate = paper.status === "duplicate";
      paper.isFaulty = Boolean(paper.problem) && !paper.isDuplicate;
      paper.searched = folded(`${paper.title} ${paper.name} ${paper.doi} ${paper.status}`);
    }
    Object.assign(this, { papers, places });
  }

  /** Tally the mentions that pass. A use is what one paper says of one place. */
  filter({ query, sitesOnly, backMatter }) {
    const sought = folded(query.trim());
    for (const place of this.places) {
      Object.assign(place, { uses: [], mentions: 0, studies: 0, matches: place.searched.includes(sought) });
    }
    for (const paper of this.papers) {
      paper.uses = new Map();
      paper.mentions = 0;
      paper.matches = paper.searched.includes(sought);
      for (const sentence of paper.sentences) {
        const [, , , isBackMatter, mentions] = sentence;
        if (isBackMatter && !backMatter) continue;
        for (const [number] of mentions) {
          const place = this.places[number];
          if ((paper.matches || place.matches) && (!sitesOnly || paper.sites.includes(place))) {
            addMention(paper, place, number, sentence);
          }
        }
      }
    }
    return {
      places: this.places
        .filter((place) => place.mentions)
        .sort((a, b) => b.studies - a.studies || b.resolved - a.resolved || b.uses.length - a.uses.length || b.mentions - a.mentions),
      papers: this.papers
        .filter((paper) => paper.matches || paper.mentions)
        .sort((a, b) => b.isFaulty - a.isFaulty || a.isDuplicate - b.isDuplicate),
    };
  }
}

function addMention(paper, place, number, sentence) {
  let use = paper.uses.get(place);
  if (!use) {
    use = { paper, place, number, isSite: paper.sites.includes(place), mentions: 0, sentences: [] };
    paper.uses.set(place, use);
    place.uses.push(use);
    place.studies += use.isSite;
  }
  if (use.sentences.at(-1) !== sentence) use.sentences.push(sentence);
  for (const tally of [use, place, paper]) tally.mentions += 1;
}
