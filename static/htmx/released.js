// The first release kept its waiting writes in the tab's sessionStorage. A tab that is loaded anew
// after the upgrade hands them to the outbox. They keep their keys, so each still counts once.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  if (!Number(queue.account)) return; // they wait for their owner to sign in
  kept.attempt(() => {
    const made = Date.now();
    JSON.parse(sessionStorage.outbox ?? "[]").forEach(({ url, key, body, label, page }, order) => {
      const cancelUrl = url.replace(/^(\/campaigns\/\d+\/).*/, "$1cancel/");
      queue.put({ url, from: url, key, body, label, page, order, made, cancelUrl, sent: true });
    });
    sessionStorage.outbox &&= "[]"; // an old page reads it again if Back brings it
  });
});
