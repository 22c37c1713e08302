// Effects and music, both synthesised. Nothing sounds until `wake`, which a gesture must call.

export type Effect = "card" | "deal" | "knock" | "win" | "lose";

const BAR_SECONDS = 4;
// MIDI note numbers: Cmaj7, Am9, Fmaj7 and G6, a bar each.
const CHORDS = [
  [48, 55, 64, 71],
  [45, 52, 60, 71],
  [41, 53, 60, 69],
  [43, 50, 59, 64],
];

const pitch = (note: number) => 440 * 2 ** ((note - 69) / 12);

export class Sound {
  private context: AudioContext | undefined;
  private awake = false;
  private music: { output: GainNode; timer: ReturnType<typeof setInterval> } | undefined;

  wake(): void {
    this.awake = true;
  }

  play(effect: Effect): void {
    const context = this.open();
    if (!context) return;
    const out = context.destination;
    const tune = (notes: number[]) =>
      notes.forEach((note, at) => tone(out, pitch(note), at * 0.12, 0.7, 0.08));
    if (effect === "card") flick(out, 0);
    if (effect === "deal") for (let card = 0; card < 10; card++) flick(out, card * 0.07);
    if (effect === "knock") for (const delay of [0, 0.16]) tone(out, 150, delay, 0.1, 0.5);
    if (effect === "win") tune([72, 76, 79, 84]);
    if (effect === "lose") tune([64, 60, 57]);
  }

  setMusic(on: boolean): void {
    if (!on && this.music) {
      clearInterval(this.music.timer);
      this.music.output.disconnect();
      this.music = undefined;
    }
    const context = on && !this.music ? this.open() : undefined;
    if (!context) return;
    const output = new GainNode(context, { gain: 0.03 });
    output.connect(context.destination);
    let bar = 0;
    const playBar = () => {
      const chord = CHORDS[bar++ % CHORDS.length] ?? [];
      chord.forEach((note, at) => {
        tone(output, pitch(note), at * 0.5, BAR_SECONDS, 1);
        if (Math.random() < 0.5) tone(output, pitch(note + 12), 2 + at * 0.5, 2, 0.4);
      });
    };
    playBar();
    this.music = { output, timer: setInterval(playBar, BAR_SECONDS * 1000) };
  }

  close(): void {
    this.setMusic(false);
    this.awake = false;
    void this.context?.close();
  }

  private open(): AudioContext | undefined {
    if (!this.awake || typeof AudioContext === "undefined") return undefined;
    this.context ??= new AudioContext();
    if (this.context.state === "suspended") void this.context.resume();
    return this.context;
  }
}

/** A struck note: it starts at once, and dies away. */
function strike(source: AudioNode, out: AudioNode, start: number, seconds: number, level: number) {
  const envelope = new GainNode(out.context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(level, start + 0.008);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  source.connect(envelope).connect(out);
}

function tone(out: AudioNode, frequency: number, delay: number, seconds: number, level: number) {
  const start = out.context.currentTime + delay;
  const oscillator = new OscillatorNode(out.context, { type: "triangle", frequency });
  strike(oscillator, out, start, seconds, level);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}

/** A card on felt is a short burst of filtered noise. */
function flick(out: AudioNode, delay: number) {
  const { context } = out;
  const [start, seconds] = [context.currentTime + delay, 0.09];
  const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: 2400 });
  strike(noise.connect(filter), out, start, seconds, 0.25);
  noise.start(start);
}
