// The frame around the pages: signing in, navigation and the theme.

import { canSignOut, session, signIn, signOut } from "./core/api.js";
import { go, href, shown, start } from "./core/view.js";
import { keyed } from "./lib/lit/directives/keyed.js";
import { html, render } from "./lib/lit/lit-html.js";
import { overlays } from "./ui/actions.js";
import { icon } from "./ui/icons.js";
import { notice, submitted } from "./ui/parts.js";

const page = (name) => () => import(`./pages/${name}.js`);

const ROUTES = [
  [/^\/$/, page("home")],
  [/^\/source(?:\/([^/]+))?$/, page("source")],
  [/^\/source\/datasources\/([^/]+)$/, page("datasource")],
  [/^\/source\/datasources\/([^/]+)\/luws\/([^/]+)$/, page("luw")],
  [/^\/trace$/, page("trace")],
  [/^\/playground$/, page("playground")],
  [/^\/requests$/, page("requests")],
  [/^\/requests\/(\d+)$/, page("request")],
  [/^\/errors$/, page("errors")],
  [/^\/reconcile$/, page("reconcile")],
  [/^\/chains$/, page("chains")],
  [/^\/chains\/([^/]+)$/, page("chain")],
  [/^\/analysis$/, page("providers")],
  [/^\/analysis\/([^/]+)$/, page("analysis")],
  [/^\/load-tests$/, page("load-tests")],
  [/^\/search$/, page("search")],
  [/^\/search\/([^/]+)\/([^/]+)$/, page("lineage")],
  [/^/, page("missing")],
];

const MENU = [
  { path: "/", label: "Home", icon: "home" },
  { heading: "Source system", needsSource: true },
  { path: "/source", label: "Source and queues", icon: "queue", needsSource: true },
  { path: "/trace", label: "Follow a document", icon: "trace", needsSource: true },
  { path: "/playground", label: "Playground", icon: "play", needsSource: true },
  { heading: "Warehouse" },
  { path: "/requests", label: "Requests", icon: "list" },
  { path: "/errors", label: "Error stack", icon: "alert" },
  { path: "/reconcile", label: "Reconcile", icon: "equal" },
  { path: "/chains", label: "Process chains", icon: "chain" },
  { heading: "Explore" },
  { path: "/analysis", label: "Analysis", icon: "chart" },
  { path: "/load-tests", label: "Load tests", icon: "gauge", needsSource: true },
  { path: "/search", label: "Metadata", icon: "search" },
];

const THEME = "deltawerk.theme";
const systemTheme = matchMedia("(prefers-color-scheme: dark)");
const theme = () => localStorage.getItem(THEME) ?? (systemTheme.matches ? "dark" : "light");

function switchTheme() {
  const other = theme() === "dark" ? "light" : "dark";
  if ((other === "dark") === systemTheme.matches) {
    localStorage.removeItem(THEME);
  } else {
    localStorage.setItem(THEME, other);
  }
  draw();
}

function menuItem(item) {
  if (item.heading) {
    return html`<span class="heading">${item.heading}</span>`;
  }
  const isCurrent = `${shown.route.path}/`.startsWith(`${item.path}/`) || shown.route.path === item.path;
  return html`<a href=${href(item.path)} aria-current=${isCurrent ? "page" : "false"}>${icon(item.icon)}${item.label}</a>`;
}

const brand = html`<a class="brand" href="#/"><img src="icon.svg" alt="" width="28" height="28"><span>Deltawerk</span></a>`;

function frame() {
  const { page: current, route, data, problem } = shown;
  return html`
    <button class="skip" @click=${() => document.querySelector("main").focus()}>Skip to the content</button>
    <header>
      ${brand}
      <form role="search" @submit=${submitted(({ text }) => go(href("/search", { text })))}>
        ${icon("search")}
        <input id="search" name="text" type="search" placeholder="Search metadata" aria-label="Search metadata" aria-keyshortcuts="/">
        <kbd>/</kbd>
      </form>
      <button class="plain" aria-label="Switch between light and dark" @click=${switchTheme}>${icon("theme")}</button>
      ${canSignOut() ? html`<button class="plain" aria-label="Sign out" title="Sign out" @click=${signOut}>${icon("leave")}</button>` : ""}
    </header>
    <nav aria-label="Pages">${MENU.filter((item) => !(item.needsSource && session.alone)).map(menuItem)}</nav>
    <main tabindex="-1" aria-busy=${data === undefined && !problem}>
      ${problem ? notice("red", problem.message) : ""}
      ${data === undefined ? "" : keyed(route.path, current.view(data, route))}
    </main>
    ${overlays()}`;
}

function entrance(wasRefused) {
  async function enter({ token }) {
    await signIn({ token: token.trim() });
    await begin(true);
  }
  return html`
    <main class="entrance">
      <form class="card" @submit=${submitted(enter)}>
        ${brand}
        <h1>Sign in</h1>
        <p>Run <code>deltawerk cockpit</code> and open the link that it prints. Or paste the content of the file
          <code>token</code> in the data folder.</p>
        ${wasRefused ? notice("red", "That token or link does not work. A link works once, within five minutes.") : ""}
        <label>Token <input name="token" type="password" autocomplete="off" required></label>
        <button class="primary">Sign in</button>
      </form>
    </main>`;
}

let lastPath;

function draw() {
  document.documentElement.dataset.theme = theme();
  if (shown.route) {
    document.title = `${shown.page.title(shown.route)} · Deltawerk`;
    render(frame(), document.body);
    if (lastPath !== shown.route.path) {
      lastPath = shown.route.path;
      document.querySelector('nav [aria-current="page"]')?.scrollIntoView({ block: "nearest", inline: "center" });
    }
  }
}

async function begin(wasAsked) {
  draw();
  if (session.admitted) {
    await start(ROUTES, draw);
  } else {
    render(entrance(wasAsked), document.body);
  }
}

const ticketInAddress = () => location.hash.match(/^#ticket=([\w-]+)$/)?.[1];

systemTheme.addEventListener("change", draw);
addEventListener("hashchange", () => ticketInAddress() && location.reload());
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("input, select, textarea, dialog")) {
    event.preventDefault();
    document.querySelector("#search")?.focus();
  }
});

const ticket = ticketInAddress();
if (ticket) {
  history.replaceState(null, "", "#/");
}
await signIn({ ticket });
await begin(Boolean(ticket));
