// tap.js PAGE: opens it in headless Chromium, taps Space 50 times, and checks what it prints.
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const EXPECTED = "50 taps on frames, 50 on steps";

const profile = fs.mkdtempSync(path.join(os.tmpdir(), "latch-"));
const options = [
  "--headless", "--remote-debugging-pipe", `--user-data-dir=${profile}`, "--no-first-run",
  "--disable-gpu", "--disable-quic", "--disable-background-networking",
  "--disable-component-update", "--disable-sync",
  "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", // the page is a file
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
const browser = spawn("chromium", options, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
browser.on("exit", () => fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 }));

const waiting = new Map();
let lastId = 0;
let onPrint = () => {};
let unread = "";

// The DevTools protocol is JSON messages, each ended by a zero byte.
browser.stdio[4].on("data", (bytes) => {
  const messages = (unread + bytes).split("\0");
  unread = messages.pop();
  for (const message of messages.map((text) => JSON.parse(text))) {
    waiting.get(message.id)?.(message.result);
    if (message.method === "Runtime.consoleAPICalled") onPrint(message.params.args[0].value);
  }
});

function send(method, params, sessionId) {
  browser.stdio[3].write(JSON.stringify({ id: ++lastId, method, params, sessionId }) + "\0");
  return new Promise((resolve) => waiting.set(lastId, resolve));
}

function nextPrint() {
  return new Promise((resolve) => (onPrint = resolve));
}

async function tap(code, session) {
  for (const type of ["keyDown", "keyUp"]) {
    await send("Input.dispatchKeyEvent", { type, code }, session);
  }
}

async function play() {
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  await send("Runtime.enable", {}, sessionId);
  const first = nextPrint();
  await send("Page.navigate", { url: pathToFileURL(process.argv[2]).href }, sessionId);
  if ((await first) !== "ready") return first;
  const last = nextPrint();
  for (let count = 0; count < 50; count++) await tap("Space", sessionId);
  await tap("Escape", sessionId);
  return last;
}

process.exitCode = 1;
play().then((line) => {
  console.log(line);
  if (line === EXPECTED) process.exitCode = 0;
  send("Browser.close");
});
