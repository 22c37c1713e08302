// Written by "make bundle" from gin_widget/live/commands and gin_widget/live/scenes.

export type Wire =
  | Scene
  | PadScene
  | ExerciseScene
  | InspectorScene
  | LessonScene
  | CourseScene
  | RoomScene
  | BoardCommand
  | PadCommand
  | LessonCommand
  | ExerciseCommand
  | CourseCommand
  | InspectorCommand
  | DoorCommand
  | LobbyCommand
  | PupilCommand
  | TeacherCommand
  | Offered
  | Preferences
  | Delivery
  | ReplayData
  | SocketMessage;
export type BoardCommand =
  | { action: "annotate" }
  | { action: "annotator"; text: string }
  | { action: "answer claim"; id: number; allow: boolean }
  | { action: "best layoffs" }
  | { action: "close table" }
  | { action: "comment"; id: number; text: string }
  | { action: "compare"; id: number; move: string }
  | { action: "computer plays"; toTheEnd: boolean }
  | { action: "copy"; what: "code" | "picture" | "hand" }
  | {
      action: "correct deal";
      hands: [string | null, string | null];
      upcard: string;
      dealer: 0 | 1;
      how?: ("correct" | "variation" | "cut" | "swap" | "insert") | null;
    }
  | { action: "cover" }
  | { action: "deal"; text: string; dealer: 0 | 1 }
  | { action: "delete"; id: number }
  | { action: "delete hand" }
  | { action: "discard draft"; name: string; sure?: boolean }
  | { action: "dismiss" }
  | { action: "download" }
  | { action: "end practice" }
  | {
      action: "enter";
      text: string;
      how?: ("correct" | "variation" | "cut" | "swap" | "insert") | null;
    }
  | { action: "example"; name: string; round: number; number: number }
  | { action: "explain"; steps: boolean }
  | { action: "explain hint" }
  | { action: "finish turn" }
  | { action: "give up" }
  | { action: "go"; way: "start" | "back" | "on" | "end" }
  | { action: "guide"; part: number }
  | { action: "habits" }
  | { action: "high scores"; page: number }
  | { action: "highlight"; id: number; card: string }
  | { action: "hint" }
  | { action: "insert"; how?: ("correct" | "variation" | "cut" | "swap" | "insert") | null }
  | { action: "insist"; move: string }
  | { action: "invite"; name?: string }
  | { action: "keep both"; name: string }
  | { action: "leave study"; sure?: boolean }
  | { action: "list more" }
  | { action: "mark"; id: number; mark: string }
  | { action: "mend"; id: number; mend: "correct" | "insert" | "swap" }
  | { action: "mistake"; id: number; steps?: boolean }
  | { action: "name"; seat: 0 | 1; text: string }
  | { action: "new link" }
  | {
      action: "new match";
      level: string | null;
      rules: { [k: string]: boolean | number | string };
      score?: [number, number] | null;
      names?: [string, string] | null;
    }
  | { action: "next round" }
  | { action: "open"; name: string; sure?: boolean }
  | { action: "open draft"; name: string; sure?: boolean }
  | { action: "open sheet"; name: string; sure?: boolean }
  | { action: "paste"; text: string }
  | { action: "pause"; paused: boolean }
  | {
      action: "play";
      move: string;
      thenDone?: boolean;
      how?: ("correct" | "variation" | "cut" | "swap" | "insert") | null;
    }
  | { action: "play out" }
  | { action: "promote"; id: number }
  | { action: "rating"; of: "match" | "history" }
  | { action: "redo" }
  | { action: "rematch"; wanted?: boolean }
  | { action: "rename"; names: [string, string] }
  | { action: "replace"; name: string }
  | { action: "resume"; name: string }
  | { action: "review" }
  | { action: "round"; number: number }
  | { action: "save"; name: string }
  | {
      action: "say";
      phrase:
        "Hello" | "Good luck" | "Well played" | "Thanks" | "Oops" | "One moment" | "Good game";
    }
  | { action: "search"; text: string }
  | { action: "seat"; seat: 0 | 1; bothOpen: boolean }
  | { action: "set name"; name: string }
  | { action: "share"; seat: (0 | 1) | null; withReview: boolean }
  | { action: "show link" }
  | { action: "start practice" }
  | { action: "step" }
  | { action: "stop mending" }
  | { action: "study saved"; name: string; sure?: boolean }
  | {
      action: "swap";
      id: number;
      other: number;
      how?: ("correct" | "variation" | "cut" | "swap" | "insert") | null;
    }
  | { action: "tab"; tab: "moves" | "expert" | "review" | "enter" | "file" | "share" }
  | { action: "try again" }
  | { action: "uncover" }
  | { action: "undo" }
  | { action: "upload"; name: string; data: string; sure?: boolean }
  | { action: "visit"; id: number }
  | { action: "watch on"; at: [number, number] }
  | { action: "watch step" }
  | { action: "watch steps" }
  | { action: "what if"; form: Supposition }
  | { action: "why"; event: number; steps?: boolean }
  | { action: "why not"; move: string }
  | { action: "withdraw" };
export type State = "open" | "hint" | "right" | "wrong" | "solution";
export type Progress = "undone" | "read" | "right" | "missed";
export type PadCommand =
  | {
      action: "counts";
      knocker: 0 | 1;
      counts: [number, number];
      bigGin?: boolean;
      doubled?: boolean;
      hand?: number | null;
      before?: number | null;
    }
  | { action: "delete"; hand: number }
  | { action: "new sheet" }
  | { action: "open"; name: string }
  | { action: "redo" }
  | {
      action: "result";
      winner: (0 | 1) | null;
      points: number;
      kind: ("knock" | "undercut" | "gin" | "big gin" | "void") | null;
      hand?: number | null;
      before?: number | null;
    }
  | {
      action: "set up";
      rules: { [k: string]: boolean | number | string };
      names: [string, string];
      score: [number, number];
      dealer: 0 | 1;
      scope?: ("next match" | "this match" | "whole sheet") | null;
    }
  | { action: "swap"; hand: number }
  | { action: "undo" };
export type LessonCommand =
  | { action: "again" }
  | { action: "answer"; text: string }
  | { action: "back" }
  | { action: "hint" }
  | { action: "next" }
  | { action: "solution" }
  | { action: "start again" }
  | { action: "turn to"; step: number };
export type ExerciseCommand =
  | { action: "again" }
  | { action: "answer"; text: string }
  | { action: "back" }
  | { action: "hint" }
  | { action: "next" }
  | { action: "solution" }
  | { action: "start again" };
export type CourseCommand = { action: "hand in"; name: string } | { action: "look again" };
export type InspectorCommand =
  | { action: "deal"; which: "hand" | "defender" }
  | { action: "groups"; groups: string[] }
  | { action: "page"; step: -1 | 1 }
  | { action: "pick"; which: "hand" | "defender"; card: string }
  | { action: "rules"; rules: { [k: string]: boolean | number | string } }
  | { action: "type"; which: "hand" | "defender"; text: string };
export type DoorCommand =
  | { action: "claim"; name: string; key?: string }
  | { action: "hello"; token: string; views?: boolean };
export type LobbyCommand = {
  action: "claim";
  name: string;
  key?: string;
  opponent?: string;
  rules?: { [k: string]: boolean | number | string } | null;
};
export type PupilCommand = {
  action: "claim";
  name: string;
  key?: string;
  namesake?: "ask" | "me" | "other";
};
export type TeacherCommand =
  | { action: "answer request"; request: number; pupil: string | null }
  | { action: "close room" }
  | { action: "collecting"; allowed: boolean }
  | { action: "in study"; message: { [k: string]: unknown } }
  | { action: "joining"; allowed: boolean }
  | { action: "rank" }
  | { action: "remove"; pupil: string }
  | { action: "rename"; pupil: string; name: string }
  | { action: "resume"; room: string }
  | { action: "seat computer"; pupil: string }
  | { action: "show link" }
  | { action: "study"; pupil: string };

export interface Scene {
  deal: number;
  round: RoundScene;
  names: [string, string];
  players: [Portrait, Portrait];
  you: (0 | 1) | null;
  rules: Rules;
  level: string | null;
  seating: "bots" | "computer" | "people" | "link";
  near: 0 | 1;
  paused: boolean;
  tally: Tally;
  tallyAtDeal: Tally | null;
  sheet: Sheet | null;
  headStart: [number, number];
  untouched: boolean;
  saves: boolean;
  report: string;
  practice: boolean;
  playout: boolean;
  canUndo: boolean;
  study: StudyScene | null;
  linked: LinkedScene | null;
  notice: string | null;
  callout: Callout | null;
  reasoning: ReasoningScene | null;
  highScores: HighScores | null;
  habits: HabitsScene | null;
  rating: RatingScene | null;
  revision: number;
}
export interface RoundScene {
  dealer: 0 | 1;
  turn: (0 | 1) | null;
  phase: "offer" | "draw" | "discard" | "layoff" | "over";
  knockLimit: number;
  doubled: boolean;
  stock: number;
  pile: string;
  opponentSize: number;
  covered: number;
  hand: Grouping;
  openHand: Grouping | null;
  refusals: { [k: string]: string | null };
  justTaken: string | null;
  whyNotBack: string | null;
  discardVoids: boolean;
  lastCard: ("next" | "offered" | "taken") | null;
  discards: { [k: string]: Discard };
  knock: Knock | null;
  layoffs: Layoff[];
  leastAfterLayoffs: number | null;
  ending: Ending | null;
  events: [
    0 | 1,
    "pass" | "take" | "draw" | "discard" | "knock" | "big gin" | "layoff" | "done",
    string | null,
  ][];
  eventCount: number;
  invented: number;
  rewind: Rewind[];
}
export interface Grouping {
  melds: string[];
  unmatched: string;
  deadwood: number;
}
export interface Discard {
  deadwood: number;
  knocks: Grouping[];
  whyNoKnock: string | null;
  whyNoDiscard: string | null;
}
export interface Knock {
  seat: 0 | 1;
  shown: Grouping;
  laidOff: string;
}
export interface Layoff {
  meld: number;
  cards: string;
  deadwood: number;
  move: string;
}
export interface Ending {
  kind: "knock" | "undercut" | "gin" | "big gin" | "void";
  winner: (0 | 1) | null;
  points: number;
  explanation: string;
  boxes: number;
  counted: [Grouping, Grouping];
  best: [Grouping, Grouping];
}
export interface Rewind {
  turn?: (0 | 1) | null;
  phase?: "offer" | "draw" | "discard" | "layoff" | "over";
  stock?: number;
  pile?: string;
  opponentSize?: number;
  knock?: Knock | null;
}
export interface Portrait {
  face: "rabbit" | "fox" | "owl" | "cat" | "bear" | "robot";
  name: string;
  rating: number | null;
}
export interface Rules {
  target: number;
  gin_bonus: number;
  undercut_bonus: number;
  line_bonus: number;
  oklahoma: boolean;
  big_gin: boolean;
  knock_limit: number;
  big_gin_bonus: number;
  game_bonus: number;
  spades_double: boolean;
  gin_boxes: number;
  undercut_boxes: number;
  next_dealer: string;
  hollywood: boolean;
  shutout: boolean;
  fiftieth_card: boolean;
  eleven_card_deal: boolean;
  [k: string]: boolean | number | string;
}
export interface Tally {
  score: [number, number];
  game: number | null;
}
export interface Sheet {
  names: [string, string];
  target: number;
  start: [number, number][];
  lines: [
    (0 | 1) | null,
    number,
    ("knock" | "undercut" | "gin" | "big gin" | "void") | null,
    number,
    (number | null)[],
  ][];
  closed: (ClosedGame | null)[];
  result: FinalResult | null;
}
export interface ClosedGame {
  totals: [number, number];
  winner: (0 | 1) | null;
  hands: number;
  additions: [string, [number, number]][];
}
export interface FinalResult {
  totals: [number, number];
  winner: (0 | 1) | null;
  verdict: string;
}
export interface StudyScene {
  players: [string, string];
  annotator: string;
  rounds: number;
  bothOpen: boolean;
  here: Here | null;
  hand: HandScene | null;
  tab: MovesContent | ExpertContent | ReviewContent | EntryContent | FileContent | ShareContent;
  atTable: boolean;
  canRedo: boolean;
  page?: SharedPage;
}
export interface Here {
  id: number;
  round: number;
  number: number;
  seat: 0 | 1;
  known: [boolean, boolean];
  prompt: string;
  isMove: boolean;
  inVariation: boolean;
  moverKnown: boolean;
  canPlayOut: boolean;
  mends: ("correct" | "insert" | "swap")[];
  comment: string;
  mark: string | null;
  highlights: string;
  choices: Choices | null;
}
export interface Choices {
  id: number;
  heading: string;
  rows: [string, string, number, boolean][];
}
export interface HandScene {
  deal: ListedMove;
  dealer: 0 | 1;
  turns: Turn[];
  result: string;
  graph: [number, number, string | null][];
}
export interface ListedMove {
  id: number;
  text: string;
  mark: string | null;
  remark: string;
  notes: Note[];
}
export interface Note {
  kind: "person" | "expert" | "aside";
  author: string;
  text: string;
}
export interface Turn {
  number: number;
  depth: number;
  seat: 0 | 1;
  branches: boolean;
  invented: boolean;
  moves: ListedMove[];
}
export interface MovesContent {
  name: "moves";
  content: null;
}
export interface ExpertContent {
  name: "expert";
  content: Supposition | null;
}
export interface Supposition {
  mine?: string;
  theirs?: string;
  stock?: string;
  dead?: string;
  took?: string;
}
export interface ReviewContent {
  name: "review";
  content: ReviewSummary | null;
}
export interface ReviewSummary {
  players: string[];
  summary: string[][];
  notes: string[];
  mistakes: ListedMistake[];
}
export interface ListedMistake {
  id: number;
  text: string;
  loss: string;
}
export interface EntryContent {
  name: "enter";
  content: EntryScene;
}
export interface EntryScene {
  prompt: string;
  cards: string;
  single: boolean;
  deal: boolean;
  dealt: Dealt | null;
  buttons: EntryButton[];
  correcting: string | null;
  inserted: Inserted | null;
}
export interface Dealt {
  hands: [string | null, string | null];
  upcard: string | null;
  dealer: 0 | 1;
}
export interface EntryButton {
  label: string;
  text: string;
  more: string;
}
export interface Inserted {
  turns: string[];
  isWhole: boolean;
}
export interface FileContent {
  name: "file";
  content: Shelf;
}
export interface Shelf {
  entries: ["file" | "match" | "draft" | "sheet", string, string, string][];
  total: number;
  name: string;
}
export interface ShareContent {
  name: "share";
  content: Sharing;
}
export interface Sharing {
  seats: (0 | 1)[];
}
export interface SharedPage {
  tabs: ("moves" | "expert" | "review" | "enter" | "file" | "share")[];
}
export interface LinkedScene {
  moment: string;
  other: "open" | "here" | "away" | "computer";
  ready: [boolean, boolean];
  rematch: [boolean, boolean];
  canRematch: boolean;
  offer: Offer | null;
  chosen: ("seed" | "cards" | "both") | null;
  ended: string | null;
  whyNoReview: string | null;
  phrases: (
    "Hello" | "Good luck" | "Well played" | "Thanks" | "Oops" | "One moment" | "Good game"
  )[];
  said: Said | null;
  host: HostScene | null;
}
export interface Offer {
  rules: Rules;
  headStart: [number, number];
  chosen: ("seed" | "cards" | "both") | null;
}
export interface Said {
  number: number;
  by: 0 | 1;
  text: "Hello" | "Good luck" | "Well played" | "Thanks" | "Oops" | "One moment" | "Good game";
}
export interface HostScene {
  card: number | null;
  reach: string;
  claims: WaitingClaim[];
}
export interface WaitingClaim {
  id: number;
  name: string;
}
export interface Callout {
  title: string;
  text: string;
  cards: string;
  replies: Reply[];
  ifAnother?: string;
}
export interface Reply {
  label: string;
  command: BoardCommand;
  primary?: boolean;
}
export interface ReasoningScene {
  heading: string;
  seat: 0 | 1;
  pages: Page[];
  opensAt: number;
  notes: string[];
  tip: string;
  advice: Advice | null;
  moves: RankedMove[];
  replies: Reply[];
  switch: Switch | null;
  walk: Walk | null;
  closable: boolean;
  cards: string;
  round: RoundScene | null;
  score: [number, number] | null;
}
export interface Page {
  title: string;
  text: string;
  raised: string;
  ringed: string;
  facts: [string, string][];
  rule: RuleScene | null;
  deck: DeckMap | null;
  figures: (LayoutsFigure | CurvesFigure | BarsFigure)[];
}
export interface RuleScene {
  name: string;
  text: string;
  lesson: number;
  path: string | null;
}
export interface DeckMap {
  held: string;
  upcard: string;
  dead: string;
  invented: string;
  theirs: string;
  outs: string;
  likely: string;
  chances: number[] | null;
}
export interface LayoutsFigure {
  kind: "layouts";
  layouts: Grouping[];
  caption: string;
}
export interface CurvesFigure {
  kind: "curves";
  stocks: number[];
  lines: [string, number[]][];
}
export interface BarsFigure {
  kind: "bars";
  bars: BarScene[];
}
export interface BarScene {
  label: string;
  size: number;
  caption: string;
  chosen: boolean;
}
export interface Advice {
  kind: "pass" | "take" | "draw" | "discard" | "knock" | "big gin" | "layoff" | "done";
  move: string;
  cards: string;
  layout: number;
}
export interface RankedMove {
  move: string;
  kind: "pass" | "take" | "draw" | "discard" | "knock" | "big gin" | "layoff" | "done";
  value: string;
  note: string;
  asked: boolean;
}
export interface Switch {
  inSteps: boolean;
  command: BoardCommand;
}
export interface Walk {
  event: number;
  place: string;
  earlier: BoardCommand | null;
  later: BoardCommand | null;
}
export interface HighScores {
  matches: ListedMatch[];
  page: number;
  pages: number;
  best: ListedMatch[];
  against: [string, number, number, number][];
  unreadable: number;
}
export interface ListedMatch {
  name: string;
  date: string;
  who: string;
  rules: string;
  points: [number, number];
  status: string;
  aids: string[];
  canResume: boolean;
}
export interface HabitsScene {
  summary: string;
  unread: number;
  leaks: ListedHabit[];
}
export interface ListedHabit {
  habit: string;
  cost: string;
  advice: string;
  examples: [string, number, number, number][];
}
export interface RatingScene {
  lines: RatingLine[];
  chart: RatingChart | null;
  complete: boolean;
}
export interface RatingLine {
  headline: string;
  detail: string;
}
export interface RatingChart {
  points: [number, number, number][];
  levels: [string, number][];
  span: [string, string];
}
export interface PadScene {
  sheetName: string;
  names: [string, string];
  rules: Rules;
  brief: string;
  nextRules: Rules;
  nextBrief: string;
  scopes: ScopeChoice[];
  headStart: [number, number];
  firstDealer: 0 | 1;
  dealer: (0 | 1) | null;
  matches: PadMatch[];
  earlier: [string, string][];
  canUndo: boolean;
  canRedo: boolean;
  notice: string | null;
  revision: number;
}
export interface ScopeChoice {
  scope: "next match" | "this match" | "whole sheet";
  label: string;
  effect: string;
}
export interface PadMatch {
  sheet: Sheet;
  rules: Rules;
  brief: string;
  doubtful: number[];
}
export interface ExerciseScene {
  widget: "exercise";
  number: number;
  prompt: string;
  facts: string[];
  rows: RowScene[];
  form: FormScene;
  state: State;
  tries: number;
  given: string;
  remark: Page;
  figure: LayoutsFigure | CurvesFigure | BarsFigure | null;
  quiz: QuizScene | null;
  canStartAgain: boolean;
  notice: string;
  revision: number;
}
export interface RowScene {
  title: string;
  groups: GroupScene[];
}
export interface GroupScene {
  cards: string;
  caption: string;
}
export interface FormScene {
  mode: "choice" | "number" | "fraction" | "card" | "cards" | "groups";
  buttons: string[];
  moves: ("pass" | "take" | "draw" | "discard" | "knock" | "big gin" | "layoff" | "done")[];
  layouts: { [k: string]: Grouping[] };
}
export interface QuizScene {
  total: number | null;
  score: number;
  answered: number;
  finished: boolean;
  firsts: (boolean | null)[];
  mayGoOn: boolean;
}
export interface InspectorScene {
  widget: "inspector";
  hand: string;
  defender: string;
  rules: Rules;
  deadwood: number;
  layout: RowScene;
  page: number;
  pages: number;
  dilemmas: [string, number, number][];
  discards: [string, number, string][];
  bigGin: boolean;
  draws: [string, number][] | null;
  own: OwnLayout;
  showdown: ShowdownScene;
  revision: number;
}
export interface OwnLayout {
  groups: string[];
  remarks: string[];
}
export interface ShowdownScene {
  text: string;
  rows: RowScene[];
  laidOff: string;
}
export interface LessonScene {
  widget: "lesson";
  label: string;
  title: string;
  steps: StepScene[];
  step: number;
  page: LessonPage;
  exercise: ExerciseScene | null;
  mayGoOn: boolean;
  end: LessonEnd | null;
  notice: string;
  revision: number;
}
export interface StepScene {
  heading: string;
  progress: Progress;
}
export interface LessonPage {
  heading: string;
  html: string;
  rules: TaughtRule[];
  rows: RowScene[];
  picture: string;
  excuse: string;
}
export interface TaughtRule {
  name: string;
  text: string;
}
export interface LessonEnd {
  verdict: string;
  firstUndone: number | null;
  nextLesson: string | null;
  startPage: string | null;
}
export interface CourseScene {
  widget: "course";
  lessons: CourseEntry[];
  hasAnswers: boolean;
  handedIn: string;
  revision: number;
}
export interface CourseEntry {
  number: number;
  title: string;
  part: string;
  path: string;
  state: "new" | "begun" | "done";
  detail: string;
}
export interface RoomScene {
  terms: string;
  isPaired: boolean;
  isJoining: boolean;
  isClosed: boolean;
  card: number | null;
  reach: string;
  pupils: PupilRow[];
  requests: RequestRow[];
  reviewing: [number, number] | null;
  standings: StandingGroup[];
  unranked: string[];
  uncollected: string[];
  earlier: EarlierRoom[];
  notice: string | null;
  study: OpenStudy | null;
  revision: number;
}
export interface PupilRow {
  id: string;
  name: string;
  isHere: boolean;
  status: "waiting" | "playing" | "won" | "lost" | "shared";
  opponent: string | null;
  hand: number;
  score: [number, number];
}
export interface RequestRow {
  id: number;
  name: string;
  pupils: string[];
}
export interface StandingGroup {
  seat: number;
  caption: string;
  rows: StandingRow[];
}
export interface StandingRow {
  pupil: string;
  place: number | null;
  name: string;
  opponent: string;
  result: string;
  points: number;
  givenAway: number;
}
export interface EarlierRoom {
  key: string;
  summary: string;
  isInterrupted: boolean;
}
export interface OpenStudy {
  number: number;
  title: string;
  scene: Scene;
}
export interface Offered {
  levels: [string, string][];
  ratings: [number, number];
  sets: OfferedSet[];
  rules: OfferedRule[];
  sentences: [string, string, string[]][];
  undescribed: string[];
}
export interface OfferedSet {
  label: string;
  summary: string;
  rules: { [k: string]: boolean | number | string };
}
export interface OfferedRule {
  name: string;
  default: boolean | number | string;
  label: string;
  since: number;
  least: number;
  most: number;
  words: string[];
  excludes: string[];
}
export interface Preferences {
  pace: "slow" | "normal" | "fast" | "instant";
  fourColour: boolean;
  effects: boolean;
  music: boolean;
  coach: boolean;
  save: boolean;
  arrangement: "melds" | "suit" | "rank";
  order: string[];
  orderDeal: number;
}
export interface Delivery {
  kind: "file" | "text" | "picture";
  name: string;
  text: string;
}
export interface ReplayData {
  names: string[];
  points: { [k: string]: [number, number, { [k: string]: unknown }] };
  hands: HandScene[];
  review: ReviewSummary | null;
  reasons: { [k: string]: [string, 0 | 1, Page] };
  players: [string, string];
  bothOpen: boolean;
  preferences: Preferences;
}
export interface SocketMessage {
  answers?: number;
  offered?: Offered;
  door?: Door;
  namesake?: string;
  seat?: string;
  scene?: Scene;
  view?: string;
  refusal?: string;
  stale?: boolean;
  delivery?: Delivery;
  review?: GuestReview;
  card?: LinkCard;
  goodbye?: Goodbye;
  pong?: boolean;
}
export interface Door {
  kind: "invitation" | "classroom" | "lobby";
  host: string;
  rules: Rules;
  headStart: [number, number];
  chosen: ("seed" | "cards" | "both") | null;
  taken: boolean;
  waiting: boolean;
}
export interface GuestReview {
  replay: ReplayData | null;
  record: Delivery;
}
export interface LinkCard {
  link: string;
  qr: string;
}
export interface Goodbye {
  reason:
    "unknown" | "paused" | "withdrawn" | "refused" | "replaced" | "closed" | "elsewhere" | "limit";
  text: string;
  retry: boolean;
}
