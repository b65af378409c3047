// Buttons that change something: they ask first where something is lost, and then say what came of it.

import { Refusal } from "../core/api.js";
import { redraw, refresh } from "../core/view.js";
import { ref } from "../lib/lit/directives/ref.js";
import { html } from "../lib/lit/lit-html.js";
import { icon } from "./icons.js";
import { submitted } from "./parts.js";

const TOAST_MILLIS = 5000;
const MOST_TOASTS = 3;

let toasts = [];
let question = null;

function dismiss(toast) {
  toasts = toasts.filter((each) => each !== toast);
  redraw();
}

/** A failure stays until it is dismissed. */
function tell(tone, text) {
  const toast = { tone, text };
  toasts = [...toasts, toast].slice(-MOST_TOASTS);
  if (tone !== "red") {
    setTimeout(() => dismiss(toast), TOAST_MILLIS);
  }
}

/** `work` may return a sentence for the user. */
async function perform(button, work) {
  if (button.ariaBusy === "true") {
    return;
  }
  button.ariaBusy = "true";
  try {
    const said = await work();
    if (typeof said === "string") {
      tell("green", said);
    }
  } catch (failure) {
    tell("red", failure.message);
    if (!(failure instanceof Refusal)) {
      throw failure;
    }
  } finally {
    button.ariaBusy = null;
    await refresh();
  }
}

export const action = (label, work, kind = "") =>
  html`<button type="button" class=${kind} @click=${(event) => perform(event.currentTarget, work)}>${label}</button>`;

/** The same for a form. `work` gets its values by name. */
export const performing = (work) =>
  submitted((values, event) => perform(event.submitter ?? event.target, () => work(values)));

/** Resolves to whether the user agreed. `consequence` shows what is going to be removed or changed. */
export function confirmed(title, consequence, label) {
  return new Promise((answer) => {
    question = { title, consequence, label, answer };
    redraw();
  });
}

function dialog({ title, consequence, label, answer }) {
  function close(event) {
    question = null;
    answer(event.target.returnValue === "yes");
    redraw();
  }
  const end = (value) => (event) => event.target.closest("dialog").close(value);
  return html`
    <dialog aria-labelledby="question" @close=${close} ${ref(openModal)}>
      <h2 id="question">${title}</h2>
      <div class="stack">${consequence}</div>
      <div class="row pager">
        <button autofocus @click=${end("no")}>Cancel</button>
        <button class="danger solid" @click=${end("yes")}>${label}</button>
      </div>
    </dialog>`;
}

/** An element is handed over before it is in the document. */
function openModal(element) {
  queueMicrotask(() => element?.showModal());
}

export const overlays = () => html`
  ${question ? dialog(question) : ""}
  <div class="toasts" aria-live="polite">
    ${toasts.map(
      (toast) => html`
      <div class="notice ${toast.tone}">
        <p>${toast.text}</p>
        <button class="plain" aria-label="Dismiss" @click=${() => dismiss(toast)}>${icon("close")}</button>
      </div>`,
    )}
  </div>`;
