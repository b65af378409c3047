// The page that is shown. Its address holds all that is worth a bookmark.
//
// A page has a `title(route)`, a `view(data, route)` and a `load(route)`, which is repeated `every` so many
// milliseconds. `route.state` lasts as long as the address does.

import { queryString } from "./api.js";

export const shown = { page: null, route: null, data: undefined, problem: null };

let draw = () => {};
let timer;
let loads = 0;

export const href = (path, parameters) => `#${path}${queryString(parameters)}`;

/** The present address, with some parameters changed. */
export function varied(changes) {
  const { path, query } = shown.route;
  return href(path, { ...Object.fromEntries([...query.keys()].map((name) => [name, query.getAll(name)])), ...changes });
}

export function go(address) {
  if (location.hash === address) {
    refresh();
  } else {
    location.hash = address;
  }
}

export const redraw = () => draw();

export async function refresh() {
  const { page, route } = shown;
  if (route.address !== location.hash) {
    return;
  }
  const turn = ++loads;
  clearTimeout(timer);
  const outcome = await (async () => ({ data: await page.load(route), problem: null }))().catch((problem) => ({
    problem,
  }));
  if (turn === loads) {
    Object.assign(shown, outcome);
    draw();
    if (page.every && !document.hidden) {
      timer = setTimeout(refresh, page.every);
    }
  }
}

/** `routes` are pairs of a pattern and what imports its page. The first that matches is taken. */
export function start(routes, drawing) {
  async function open() {
    const address = location.hash;
    const [path, search] = (address.slice(1) || "/").split(/\?(.*)/s);
    const [pattern, source] = routes.find(([each]) => each.test(path));
    const page = (await source()).default;
    if (address !== location.hash) {
      return;
    }
    const isNew = shown.route?.path !== path;
    const parts = path
      .match(pattern)
      .slice(1)
      .map((part) => part && decodeURIComponent(part));
    shown.route?.state.leave?.();
    Object.assign(shown, {
      page,
      problem: null,
      route: { address, path, parts, query: new URLSearchParams(search), state: {} },
    });
    // Within one page the old view stays until the new one is ready, which keeps the focus and the scroll position.
    if (isNew) {
      shown.data = undefined;
      draw();
      scrollTo(0, 0);
      document.querySelector("main").focus({ preventScroll: true });
    }
    await refresh();
  }
  draw = drawing;
  addEventListener("hashchange", open);
  document.addEventListener("visibilitychange", () => !document.hidden && shown.page?.every && refresh());
  return open();
}
