/**
 * Runs in the page: shows `html`, waits until the library has taken its forms over, and records what
 * happens to them. Unless `respond` is false, submissions are answered with "sent".
 */
export async function showForms([html, respond = true]) {
  window.hook ??= fx.forms();
  const stage = document.querySelector("#stage") ?? document.body.appendChild(Object.assign(document.createElement("div"), { id: "stage" }));
  stage.replaceChildren();
  await agent.idle();
  stage.innerHTML = html;
  window.form = stage.querySelector("form");
  window.seen = { events: [], submitted: false };
  for (const name of ["input", "change"]) {
    stage[`on${name}`] = (event) => window.seen.events.push(`${name}:${event.target.name}`);
  }
  stage.onsubmit = (event) => {
    Object.assign(window.seen, { submitted: true, agentInvoked: event.agentInvoked, entries: [...new FormData(event.target, event.submitter)] });
    if (!respond) return;
    event.preventDefault();
    if (event.agentInvoked) event.respondWith(Promise.resolve("sent"));
  };
  await agent.idle();
}

export const manual = (controls) => `<form toolname="t" tooldescription="d">${controls}</form>`;
export const auto = (controls) => `<form toolname="t" tooldescription="d" toolautosubmit>${controls}</form>`;

export const schemaOf = async (name = "t") => (await agent.idle().then(() => agent.find(name))).inputSchema;

/** Gives the first form in `html` more attributes. */
export const withAttributes = (html, attributes) => html.replace("<form ", `<form ${attributes} `);

/** What the last form that was shown has sent, by name, or `undefined` if it has sent nothing. */
export const sentValues = () => window.seen.entries && Object.fromEntries(window.seen.entries);

/** Runs in the page: answers each agent's submission with what the form holds. */
export function echoSubmissions() {
  window.sent = [];
  document.onsubmit = (event) => {
    event.preventDefault();
    window.sent.push(Object.fromEntries(new FormData(event.target)));
    event.respondWith(window.sent.at(-1));
  };
}
