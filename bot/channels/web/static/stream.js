// Server-sent events. They are read with fetch, because EventSource cannot send the Mini App's header.

import { credentials } from "./telegram.js";

const SILENCE = 40_000; // ms; the server speaks every 15 s
const HIDDEN = 20_000; // then a hidden tab gives up its connection, of which a browser has only six to a host

async function* events(body, heard) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    heard();
    const blocks = (rest + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: (\w+)\ndata: (.*)$/s);
      yield [name, JSON.parse(data)];
    }
  }
}

/** Waits, but no longer than until the network or the tab comes back. */
export function pause(milliseconds) {
  return new Promise((resolve) => {
    const done = new AbortController();
    const wake = () => {
      done.abort();
      resolve();
    };
    setTimeout(wake, milliseconds);
    addEventListener("online", wake, { signal: done.signal });
    document.addEventListener("visibilitychange", wake, { signal: done.signal });
  });
}

/**
 * Stays connected until it is refused. Each connection starts with the whole transcript.
 * `on` has a function for each event, and `lost` and `refused`, which get the server's reason if it gave one.
 */
export async function follow(on) {
  let connection;
  let watchdog;
  let hiding;
  const drop = () => connection.abort();
  const heard = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(drop, SILENCE);
  };
  addEventListener("offline", drop);
  document.addEventListener("visibilitychange", () => {
    clearTimeout(hiding);
    if (document.hidden) hiding = setTimeout(drop, HIDDEN);
  });
  for (let failures = 0; ; failures++) {
    let why = "";
    connection = new AbortController();
    heard();
    try {
      const response = await fetch("api/events", { headers: credentials, signal: connection.signal });
      if (response.ok) {
        for await (const [name, data] of events(response.body, heard)) {
          on[name]?.(data);
          failures = 0;
        }
      } else {
        why = await response.text();
        if ([401, 403, 421].includes(response.status)) return on.refused(why);
      }
    } catch (error) {
      if (!connection.signal.aborted) console.warn(error);
    }
    drop();
    if (!document.hidden) on.lost(why);
    do await pause(Math.min(3000, 250 * 2 ** failures) * (0.75 + Math.random() / 2));
    while (document.hidden);
  }
}
