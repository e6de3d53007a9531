// The operator's page. Whatever the kiosk sends is shown through textContent, so it stays text.
"use strict";

const OVERVIEW_MS = 700, PICTURE_MS = 150, TIMEOUT_MS = 6000, TOAST_MS = 2500;
const $ = (id) => document.getElementById(id);
const orderButtons = document.querySelectorAll("[data-order]");
let token = "", toastTimer;

function setToken(value) {
  sessionStorage.setItem("token", (token = value));
  $("door").hidden = Boolean(token);
  $("desk").hidden = $("lock").hidden = !token;
  $("picture").hidden = true;
  $("sure").close();
}

// Gives null if the kiosk cannot be reached.
async function ask(path, body) {
  const sent = token, abort = new AbortController();
  setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const reply = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${sent}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: abort.signal,
    });
    const content = await reply.blob();
    const json = content.type === "application/json";
    const fields = json ? JSON.parse(await content.text()) : {};
    if (!json && !reply.ok) fields.message = await content.text();
    $("offline").hidden = true;
    if (reply.status === 401 && sent && sent === token) setToken("");
    return { ok: reply.ok, fields, content };
  } catch {
    $("offline").hidden = false;
    return null;
  }
}

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

async function showOverview() {
  const reply = await ask("/overview");
  if (!reply?.ok) return;
  const overview = reply.fields;
  for (const name of ["title", "doing", "time_left", "tally", "notice"]) {
    $(name.replace("_", "-")).textContent = overview[name];
  }
  $("devices").replaceChildren(...overview.devices.map(([name, health, text]) => {
    const row = Object.assign(element("li", ""), { className: health });
    row.append(element("strong", name), " ", element("span", text));
    return row;
  }));
  for (const button of orderButtons) button.disabled = !overview.orders.includes(button.dataset.order);
  const called = overview.orders.includes("answer");
  if (called && $("help").hidden) navigator.vibrate?.([200, 100, 200]);
  $("help").hidden = !called;
}

async function showPicture() {
  const reply = await ask("/picture");
  if (!token || reply?.content.type !== "image/jpeg") return;
  const picture = $("picture"), old = picture.src;
  picture.src = URL.createObjectURL(reply.content);
  picture.hidden = false;
  URL.revokeObjectURL(old);
}

async function repeat(task, pause) {
  for (;;) {
    if (token && !document.hidden) await task();
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

async function give(order) {
  const reply = await ask("/order", { order });
  $("toast").textContent = reply?.fields.message ?? "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), TOAST_MS);
}

for (const button of orderButtons) {
  const { order, question } = button.dataset;
  button.onclick = () => {
    if (!question) return give(order);
    $("question").textContent = question;
    $("yes").textContent = button.textContent;
    $("yes").onclick = () => {
      $("sure").close();
      give(order);
    };
    $("sure").showModal();
  };
}

$("no").onclick = () => $("sure").close();

$("lock").onclick = async () => {
  await ask("/lock", {});
  setToken("");
};

$("door").onsubmit = async (event) => {
  event.preventDefault();
  const pin = $("pin").value;
  $("pin").value = $("refusal").textContent = "";
  const reply = await ask("/unlock", { pin });
  if (reply?.ok) setToken(reply.fields.token);
  else $("refusal").textContent = reply?.fields.message ?? "";
};

setToken(sessionStorage.getItem("token") ?? "");
repeat(showOverview, OVERVIEW_MS);
repeat(showPicture, PICTURE_MS);
