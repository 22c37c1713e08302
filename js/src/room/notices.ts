// What a pupil's page says at the door of a classroom, when their name is already there.

import type { Notice } from "../guest/hall";
import type { PupilCommand } from "../protocol";

export type Namesake = NonNullable<PupilCommand["namesake"]>;

export const whichOne = (name: string, answer: (namesake: Namesake) => void): Notice => ({
  title: `Someone called ${name} has joined already`,
  text: "Was that you?",
  choices: [
    { label: `No, I am a different ${name}`, act: () => answer("other") },
    { label: "Yes, bring my match here", act: () => answer("me") },
  ],
});

export const awaitingTeacher = (giveUp: () => void): Notice => ({
  title: "Ask your teacher to move your match",
  text: "The teacher's screen now has a button for it. Keep this page open.",
  busy: "Waiting for the teacher…",
  choices: [{ label: "Go back", act: giveUp }],
});
