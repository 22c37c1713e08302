// Hands a file to the browser, as if a link to it had been clicked.

import { h } from "./dom";
import type { Delivery } from "./protocol";

export function download({ name, text }: Delivery): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
