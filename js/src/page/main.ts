// The entry point of a shared page: the study's own table, with no kernel behind it.

import { claimKeyboard } from "../keyboard";
import { listenToPointer } from "../table/pointer";
import { Table } from "../table/table";
import { onKey } from "../table/typing";
import type { ReplayData } from "../protocol";
import { followSystemTheme } from "../theme";
import { Replay } from "./replay";

const data = JSON.parse(document.getElementById("replay-data")?.textContent ?? "") as ReplayData;
followSystemTheme();
const { signal } = new AbortController();
const table = new Table(new Replay(data), signal);
const { root } = table.screen;
listenToPointer(table);
claimKeyboard(root, (event) => onKey(table, event), signal);
document.getElementById("replay")?.append(root);
root.focus({ preventScroll: true });
