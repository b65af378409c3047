// Calls to the REST API. The token travels in a header that only this page can set, so no other site can forge a call.

const TOKEN = "deltawerk.token";

export class Refusal extends Error {}

/** What the loader said when the page signed in. */
export const session = { admitted: false, alone: false };

function headers() {
  const token = localStorage.getItem(TOKEN);
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** Takes a ticket from `deltawerk cockpit`, or a token, or else tries the token that it has. */
export async function signIn({ ticket = "", token = "" } = {}) {
  if (/^[!-~]+$/.test(token)) {
    localStorage.setItem(TOKEN, token);
  }
  const reply = await (await fetch("session", { method: "POST", headers: { ...headers(), Ticket: ticket } })).json();
  if (reply.token) {
    localStorage.setItem(TOKEN, reply.token);
  } else if (!reply.admitted) {
    localStorage.removeItem(TOKEN);
  }
  Object.assign(session, { admitted: reply.admitted, alone: reply.alone });
}

export function canSignOut() {
  return localStorage.getItem(TOKEN) !== null;
}

export function signOut() {
  localStorage.removeItem(TOKEN);
  location.reload();
}

/** A tag for paths, which escapes what is put into them. */
export function path(parts, ...values) {
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}

/** Leaves out what is empty, and repeats a name for each value of a list. */
export function queryString(parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    [value]
      .flat()
      .filter((each) => each !== null && each !== undefined && each !== "")
      .map((each) => [name, each]),
  );
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

export async function send(method, address, parameters, body) {
  let reply;
  try {
    reply = await fetch(`../api/v1${address}${queryString(parameters)}`, {
      method,
      headers: { ...headers(), ...(body === undefined ? {} : { "Content-Type": "application/json" }) },
      body: JSON.stringify(body),
    });
  } catch {
    throw new Refusal(
      method === "GET"
        ? "Cannot reach the loader. Check that it runs: deltawerk status"
        : "The loader did not answer, so the call may or may not have taken effect. Check with: deltawerk status",
    );
  }
  if (reply.status === 401) {
    signOut();
  }
  if (!reply.ok) {
    const problem = await reply.json().catch(() => ({}));
    throw new Refusal(problem.message ?? `The loader answered with HTTP ${reply.status}.`);
  }
  return reply;
}

const verb = (method) => async (address, parameters, body) => {
  const text = await (await send(method, address, parameters, body)).text();
  return text ? JSON.parse(text) : null;
};

export const get = verb("GET");
export const post = verb("POST");
export const put = verb("PUT");
export const remove = verb("DELETE");
