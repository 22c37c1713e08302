import { expect, test } from "vitest";
import { Reviewing } from "../src/guest/reviewing";
import { SeatLink } from "../src/guest/seat-link";
import type { GuestReview, LinkedScene, Offered, Scene } from "../src/protocol";
import { matchOver, replayed } from "./scenes";

const review = { replay: replayed } as GuestReview;

function sceneOf(whyNoReview: string | null, seating: Scene["seating"] = "link"): Scene {
  return { ...matchOver, seating, linked: { moment: "1.9", whyNoReview } as LinkedScene };
}

function seated(scene: Scene) {
  const sent: string[] = [];
  const post = (message: object) => sent.push((message as { action: string }).action);
  const seat = new SeatLink(post, "token", scene, {} as Offered);
  const link = new Reviewing(seat);
  seat.hear({ scene });
  return { seat, link, sent };
}

test("the review is fetched once when the match is over, and opens after the host has gone", () => {
  const { seat, link, sent } = seated(sceneOf("Not yet."));
  expect(sent).toEqual([]);
  seat.hear({ scene: sceneOf(null) });
  seat.hear({ scene: sceneOf(null), review });
  expect([sent, link.scene.study]).toEqual([["review"], null]);
  seat.interrupt();
  link.send({ action: "review" });
  expect(link.scene.study).not.toBeNull();
});

test("a review that is pressed for while it is on its way opens, even across a drop", () => {
  const { seat, link, sent } = seated(sceneOf(null));
  link.send({ action: "review" });
  expect(sent).toEqual(["review"]);
  seat.interrupt();
  seat.hear({ scene: sceneOf(null) });
  expect(sent).toEqual(["review", "review"]);
  seat.hear({ scene: sceneOf(null), review });
  expect(link.scene.study).not.toBeNull();
});

test("against the computer, no review is made until it is asked for", () => {
  const { link, sent } = seated(sceneOf(null, "computer"));
  expect(sent).toEqual([]);
  link.send({ action: "review" });
  expect(sent).toEqual(["review"]);
});
