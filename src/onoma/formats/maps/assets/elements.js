// Users' text only ever enters the page as text nodes.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

const link = (text, onclick) => element("button", { className: "link", onclick }, text);

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Append the first items to `parent`, and return a button that appends more. */
function appendInSteps(parent, items, render, step) {
  const more = element("button", { className: "more link faint", onclick: () => grow(step * 5) });
  let shown = 0;
  function grow(count) {
    parent.append(...items.slice(shown, (shown += count)).map(render));
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
  }
  grow(step);
  return more;
}

/** A column is {title, value(item), cell(item)?, number?}. A click on its title sorts by it. */
function sortableTable(columns, items, choose, sortedBy = null, direction = 1) {
  function heading(column) {
    const next = column === sortedBy ? -direction : column.number ? -1 : 1;
    const sort = () => table.replaceWith(sortableTable(columns, items, choose, column, next));
    const cell = element("th", { className: column.number ? "number" : "" }, link(column.title, sort));
    if (column === sortedBy) cell.ariaSort = direction > 0 ? "ascending" : "descending";
    return cell;
  }
  function row(item) {
    const cells = columns.map(({ number, value, cell = value }) =>
      element("td", { className: number ? "number" : "" }, cell(item)),
    );
    const node = element("tr", {}, ...cells);
    node.onclick = () => {
      body.querySelector(".chosen")?.classList.remove("chosen");
      node.classList.add("chosen");
      choose(item);
    };
    return node;
  }
  const compare = sortedBy?.number ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
  const rows = sortedBy ? items.toSorted((a, b) => direction * compare(sortedBy.value(a), sortedBy.value(b))) : items;
  const body = element("tbody");
  const head = element("thead", {}, element("tr", {}, ...columns.map(heading)));
  const table = element("div", {}, element("table", {}, head, body), appendInSteps(body, rows, row, 100));
  return table;
}
