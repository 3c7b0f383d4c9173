// Generated from the Python types by `npm run types`.

export type JsonValue = unknown;
export type Span = [number, number];

/**
 * `name` stays the same while the tap and the label change.
 */
export interface Action {
  name: string;
  tap: string;
  label: string;
  enabled: boolean;
  primary: boolean;
}
/**
 * A new `screen` is a new entry in the history. `arrival` is the id of the last that Python has followed.
 */
export interface AddressData {
  link: {
    [k: string]: string;
  };
  in_fragment: boolean;
  screen: string;
  seeks: number;
  visit: string;
  arrival: string | null;
}
export interface AddressMessages {
  arrived: Arrival;
}
/**
 * The browser stands at this address by Back or Forward. If it `is_new`, by a link or a server's restart.
 */
export interface Arrival {
  id: string;
  is_new: boolean;
  link: {
    [k: string]: string;
  };
}
/**
 * While it `is_growing`, the table asks for more from time to time.
 */
export interface Advice {
  steps: StepAdvice[];
  is_growing: boolean;
  line: string;
  values: StepValues[];
}
/**
 * What the engine says at one step of a line.
 */
export interface StepAdvice {
  step: number;
  text: string;
  tone: "good" | "doubtful" | "mistake";
}
/**
 * The choices of the seat that is to play: its best `plays`, and a value for each of its `cards` alone.
 */
export interface StepValues {
  step: number;
  seat: number;
  label: string;
  plays: PlayValue[];
  cards: PlayValue[];
}
/**
 * `text` is short enough to stand on a card.
 */
export interface PlayValue {
  cards: string;
  text: string;
  tone: "good" | "doubtful" | "mistake";
}
/**
 * `chosen` is there only if it is one of several values that a fact can have.
 */
export interface Answer {
  tap: string;
  label: string;
  chosen?: boolean;
}
/**
 * The cards for each turn so far, in one attempt at a puzzle.
 */
export interface Answered {
  puzzle: string;
  attempt: number;
  given: string[][];
}
export interface AnsweredText {
  text: string;
  answers: {
    [k: string]: string;
  };
}
export interface AskedTurn {
  step: number;
  quiz: ShownQuiz;
}
export interface ShownQuiz {
  seat: number;
  prompt: string;
  answers: string[];
  note: string;
  by: string;
  limits?: Limits;
}
/**
 * A legal play has one of these `sizes`, if any are given, and takes all its cards from one of these `groups`.
 */
export interface Limits {
  groups: string[][];
  sizes: number[];
}
/**
 * Only the first has a `start`.
 */
export interface Asking {
  start?: Start;
  taps: Tapped[];
  conditions: Conditions;
  wants_stand_ins: boolean;
}
/**
 * A stand-in has no `pasted`, so that its box leaves alone what the tab has kept.
 */
export interface Start {
  site: string;
  link: {
    [k: string]: string;
  };
  locale: string;
  tab: TabState | null;
  pasted: KeptText | null;
}
/**
 * What a tab keeps over a reload. `scoring` is the id of the calculator's hand.
 */
export interface TabState {
  scoring: string;
  half_typed: string | null;
  open_folds: string[];
}
/**
 * What a tab kept: the text, and apart from it the rest of a `Pasted` as JSON.
 */
export interface KeptText {
  text: string;
  rest: string;
}
/**
 * What was done to the node with this key. With no key, `value` is a page to go to.
 *
 * `message` names a component's, and `options` are the texts that a choice had. `unborn` is that of the stand-in on
 * which this was done before Python had started.
 */
export interface Tapped {
  key: string;
  value: JsonValue;
  message?: string;
  options?: string[];
  unborn?: string;
}
/**
 * `is_persistent` is None until the browser has answered.
 */
export interface Conditions {
  is_persistent: boolean | null;
  offline: "coming" | "ready" | "failed" | "impossible";
  has_update: boolean;
}
export interface Asset {
  url: string;
  size: number;
  integrity: string;
}
/**
 * Every file from one set has the same `id`, so a pupil's answers carry over. A match has no `edition`.
 */
export interface Book {
  id: string;
  edition: string;
  labels: {
    [k: string]: string;
  };
  chapters: BookChapter[];
  all_cards: string[];
  longest_name: number;
}
/**
 * A hand that is only totals has a `summary`. Chapters from one hand have the same `hand`.
 */
export interface BookChapter {
  words: string;
  title: string;
  summary: string;
  puzzle: PuzzleView | null;
  replay: TableView | null;
  hand: number;
  questions: BookQuestion[];
}
/**
 * One line of play, which stops at each turn until it is answered. `afterword` is said once all are.
 */
export interface PuzzleView {
  table: TableView;
  turns: AskedTurn[];
  afterword: string;
}
/**
 * One hand. `lines` are by name; the real line is named "". `dealt_rows` hold until trumps are named.
 */
export interface TableView {
  labels: {
    [k: string]: string;
  };
  players: string[];
  facts: string[];
  banker: number | null;
  bankers: number[];
  trumps: string[];
  rows: SuitRow[];
  dealt_rows: SuitRow[];
  target: number | null;
  lines: {
    [k: string]: Line;
  };
  quizzes: QuizPlace[];
}
/**
 * The cards that lie together in a hand. `suit` is a suit's letter, or T for the trumps.
 */
export interface SuitRow {
  suit: string;
  cards: string;
}
/**
 * A line of play. A variation has only its own frames, which follow the first `start` frames of its `parent`.
 */
export interface Line {
  frames: Frame[];
  start: number;
  parent?: string;
  label?: string;
  result?: string;
}
/**
 * The table at one step.
 */
export interface Frame {
  /**
   * start, bid.N, trump, burial, exchange.N, TRICK.SEAT or end.
   */
  at: string;
  hands: string[];
  points: number | Span;
  text: string;
  named?: boolean;
  turn?: number | null;
  kitty?: string;
  burier?: number;
  said?: {
    [k: string]: string;
  };
  fresh?: [number, string];
  trick?: number;
  when?: string;
  plays?: [number, string][];
  kept?: [number, string];
  best?: number | null;
  /**
   * start, bid.N, trump, burial, exchange.N, TRICK.SEAT or end.
   */
  attempt_at?: string;
  next?: string | null;
  open?: boolean;
  counter?: CardCounter;
  why?: string;
  taken?: number | string;
  chip?: string;
  gap?: boolean;
  revealed?: boolean;
  result?: string;
  faults?: Fault[];
  seen_faults?: SeenFault[];
  notes?: ShownNote[];
  quizzes?: ShownQuiz[];
  branches?: [string, string][];
}
/**
 * `out` has, for each seat, the trumps, the point cards and the top card of each suit that it has not seen.
 */
export interface CardCounter {
  out: string[][];
  shown: string[];
}
/**
 * A broken rule or, if `invalid`, what makes the record impossible.
 */
export interface Fault {
  text: string;
  invalid?: boolean;
  seat?: number;
  cards?: string;
  proof?: [number | null, string];
}
/**
 * A broken rule that these seats learn of at this step, told with only the cards that they have seen.
 */
export interface SeenFault {
  text: string;
  seats: number[];
}
export interface ShownNote {
  text: string;
  by: string;
  cards?: [number, string][];
  mark?: string;
  meaning?: string;
}
/**
 * One of the quizzes of the frame at this step of a line.
 */
export interface QuizPlace {
  line: string;
  step: number;
  index: number;
}
/**
 * A browser keeps its answer under `id`. A question with a lower `place` comes earlier in the same hand.
 */
export interface BookQuestion {
  id: string;
  place: number;
}
/**
 * Once Python `has_taken` what the browser held, the browser drops it, and keeps `copy_to_keep` instead.
 *
 * It also keeps `half_typed` for the tab, and hands that back when the `visit` is a new one.
 */
export interface BrowserData {
  has_taken: boolean;
  copy_to_keep: {
    [k: string]: string;
  } | null;
  visit: string;
  half_typed: string | null;
}
export interface BrowserMessages {
  held: HeldByBrowser;
  returned: boolean;
  half_typed: string;
}
/**
 * Each is JSON, as it stood in the browser's storage.
 */
export interface HeldByBrowser {
  draft: string | null;
  evening: string | null;
  own_copy: string | null;
}
export interface CardTableData {
  view: TableView;
  cursor: Cursor;
  hints: Hints | null;
  advice: Advice;
}
/**
 * The frame on show. The table steps by itself and reports where it is; it jumps when `seeks` is raised.
 *
 * `viewer` is the seat whose view is shown, or 0 for all hands open. `quiz_seat` is the seat that a quiz
 * is asking, or 0.
 */
export interface Cursor {
  line: string;
  step: number;
  seeks: number;
  viewer: number;
  quiz_seat: number;
}
/**
 * The cards that are part of some legal play at a step, or None if that is not known.
 *
 * Cards that `go_alone` can be part of no longer play, so one tap plays them. Whoever `is_coaching` is not quizzed.
 */
export interface Hints {
  line: string;
  at: string | null;
  cards: string[] | null;
  go_alone: string[];
  is_coaching: boolean;
}
export interface CardTableMessages {
  moved: Cursor;
  tried: TriedPlay;
  waiting: boolean;
}
/**
 * Cards played on the table in place of those that a line has.
 */
export interface TriedPlay {
  line: string;
  /**
   * start, bid.N, trump, burial, exchange.N, TRICK.SEAT or end.
   */
  at: string;
  seat: number;
  cards: string[];
}
export interface CopyableData {
  text: string;
  label: string;
  copy: string;
  copied: string;
  refused: string;
}
export interface Download {
  name: string;
  mime: string;
  base64: string;
}
export interface DraftTableData {
  view: TableView;
}
/**
 * All that editor.js draws. The question named `referee` opens when the status is tapped.
 */
export interface EditorView {
  labels: {
    [k: string]: string;
  };
  trumps: string[];
  tabs: Tab[];
  prompt: string;
  rows: Row[];
  status: string;
  tone: "plain" | "fault" | "refused";
  pad: Pad | null;
  form: Question[];
  folded: {
    [k: string]: Question;
  };
  actions: Action[][];
}
/**
 * A page of the editor. `name` is its label in full, for a screen reader.
 */
export interface Tab {
  tap: string;
  label: string;
  name: string;
  current: boolean;
  faulty: boolean;
}
/**
 * One slot and its cards. `marks` stand under its name, and `outcome` after its cards.
 */
export interface Row {
  slot: string;
  name: string;
  marks: string;
  outcome: string;
  cards: string[];
  current: boolean;
  picked?: string;
}
/**
 * `rows` has the keys of each suit. Vague ones can be pressed only with `takes_vague`.
 */
export interface Pad {
  rows: string[][];
  unused: {
    [k: string]: number;
  };
  held: string[];
  takes_vague: boolean;
}
export interface Question {
  text: string;
  answers: Answer[];
  note?: string;
}
/**
 * Frames repeat most of their hands and counter rows, so those are numbers into `repeated`.
 */
export interface ExportedReplay {
  view: TableView;
  repeated: string[];
  picture: Picture;
  plain_title: string;
}
export interface Picture {
  blocks: PictureBlock[];
  labels: PictureLabels;
  big_joker: string;
}
export interface PictureBlock {
  kind: "title" | "heading" | "headline" | "plain" | "quiet" | "success" | "warning" | "error" | "cards" | "table";
  text: string;
  cards?: string[];
  table?: PictureTable;
}
/**
 * The first row is the headings, and `bold` marks one more. `numbers` says which columns hold numbers.
 */
export interface PictureTable {
  rows: string[][];
  bold: number | null;
  numbers: boolean[];
}
export interface PictureLabels {
  make: string;
  save: string;
}
export interface GameTableMessages {
  pressed: Press;
}
/**
 * On the table of this game and version. `key` is `cards`, `hint`, `take_back`, or that of an option.
 */
export interface Press {
  game: string;
  version: number;
  key: string;
  cards: string[] | null;
}
/**
 * `prompt` is empty unless it is the player's turn, and `confirm` unless he answers it with cards.
 */
export interface GameView {
  game: string;
  version: number;
  presses: number;
  table: TableView;
  seat: number;
  since: number;
  prompt: string;
  confirm: string;
  options: Option[];
  said: Said | null;
  can_take_back: boolean;
}
export interface Option {
  key: string;
  label: string;
}
/**
 * A hint, or why a move was refused. `cards` are put ready to be played.
 */
export interface Said {
  text: string;
  tone: "good" | "doubtful" | "mistake";
  cards: string;
}
/**
 * `taps` counts the taps so far, and `heard` has the number of each sender's latest.
 */
export interface HandEditorData {
  hand: string;
  view: EditorView;
  taps: number;
  heard: {
    [k: string]: number;
  };
}
export interface HandEditorMessages {
  outbox: Outbox;
}
export interface Outbox {
  taps: Tap[];
}
/**
 * Each page that is loaded is a `sender`, and numbers its taps from 1.
 */
export interface Tap {
  hand: string;
  sender: string;
  number: number;
  key: string;
}
/**
 * The latest version of a stretch of typing that Python has had, and whether it could be stored.
 */
export interface Heard {
  version: number;
  taken: boolean;
}
/**
 * All that keypad.js draws.
 */
export interface Keypad {
  labels: {
    [k: string]: string;
  };
  players: string[];
  facts: string[];
  target: number | null;
  points: number;
  most_points: number;
  trumps: string[];
  rows: string[][];
  unused: {
    [k: string]: number;
  };
  held: string[];
  seat: number | null;
  plays: {
    [k: string]: string;
  };
  pending: string;
  prompt: string;
  latest: string | null;
  flags: string[];
  refused: string | null;
  refused_lately: boolean;
  remarks: string[];
  result: string | null;
  takes_cards: boolean;
  held_open: boolean;
  can: KeypadActions;
  questions: KeypadQuestion[];
}
export interface KeypadActions {
  undo: boolean;
  redo: boolean;
  sent_back: boolean;
  end: boolean;
  finished: boolean;
}
/**
 * `answers` has the label of each tap that answers it.
 */
export interface KeypadQuestion {
  text: string;
  answers: {
    [k: string]: string;
  };
}
/**
 * `stored` is the id of the last typing that was stored.
 */
export interface LiveTextData {
  name: string;
  label: string;
  text: string;
  rows: number;
  longest: number | null;
  stored: string;
}
export interface LiveTextMessages {
  live: LiveTyping;
}
/**
 * `seen` is what the box showed before it.
 */
export interface LiveTyping {
  id: string;
  seen: string;
  text: string;
}
export interface LongPictureData {
  label: string;
  picture: Picture | null;
}
export interface LongPictureMessages {
  wanted: boolean;
}
/**
 * One thing on a page. `key` is unique there, and `name` is for the stylesheets.
 *
 * `looks` are those of `screens/front_end.py`, with whatever else the kind needs, such as a number's limits.
 */
export interface Node {
  kind:
    | "box"
    | "columns"
    | "column"
    | "fold"
    | "menu"
    | "html"
    | "component"
    | "button"
    | "download"
    | "upload"
    | "text"
    | "number"
    | "date"
    | "toggle"
    | "choice"
    | "list";
  key: string;
  name: string;
  looks: {
    [k: string]: string | number | boolean | null;
  };
  label?: string[];
  value?: unknown;
  options?: string[];
  children?: Node[];
}
/**
 * Without `pasted`, Python has not heard from this tab, as after a reload.
 */
export interface PasteBoxData {
  pasted: Pasted | null;
  label: string;
  example: string;
}
/**
 * `answered_for` is the latest text that the answers belong to, and `replaced` what an upload pushed aside.
 */
export interface Pasted {
  text: string;
  answers: {
    [k: string]: string;
  };
  answered_for: string;
  replaced: string;
  replaced_answers: {
    [k: string]: string;
  };
  loads: number;
  opened: AnsweredText[];
  last_saved: SavedText | null;
  in_editor: SavedText | null;
  saved_again: SavedAgain[];
}
/**
 * A text that was saved, and where its record is in the library.
 */
export interface SavedText {
  text: string;
  answers: {
    [k: string]: string;
  };
  hand_id: string;
  sheet_id: string | null;
}
/**
 * An edited text has made a second hand. Only its writer knows whether it is a correction or the next deal.
 */
export interface SavedAgain {
  before: SavedText;
  after: SavedText;
}
export interface PasteBoxMessages {
  restored: KeptText;
  typed: TypedText;
}
/**
 * `loads` is that of the `Pasted` whose text was typed over.
 */
export interface TypedText {
  text: string;
  loads: number;
}
export interface PuzzleTableData {
  view: PuzzleView;
  puzzle: string;
  attempt: number;
  given: string[][];
}
export interface PuzzleTableMessages {
  answered: Answered;
}
/**
 * `taps` counts the hand's taps so far, and `heard` has the number of each sender's latest.
 */
export interface RecorderData {
  hand: string;
  keypad: Keypad;
  taps: number;
  heard: {
    [k: string]: number;
  };
}
export interface RecorderMessages {
  outbox: Outbox;
}
/**
 * `stand_ins` are the first screens as a new tab would show them. `reloads` has the page loaded again.
 */
export interface Reply {
  screen: Screen;
  tab: TabState;
  downloads: Download[];
  stand_ins: Screen[];
  reloads: boolean;
}
/**
 * `unborn` is the id of the next hand to be recorded. `drafts` are those of forms that no reload outlasts.
 */
export interface Screen {
  page: string;
  language: "zh" | "en";
  title: string;
  nodes: Node[];
  unborn: string;
  drafts: string[];
}
/**
 * What the page is built with. `assets` are by their plain names, and `styles` are the components'.
 */
export interface SiteData {
  assets: {
    [k: string]: Asset;
  };
  stand_ins: Screen[];
  styles: {
    [k: string]: string;
  };
  sentences: {
    [k: string]: {
      [k: string]: string;
    };
  };
}
/**
 * `line`, `at` and `seeks` are the table's, as Python last heard.
 */
export interface StepTextData {
  hand: string;
  field: "note" | "prompt" | "explanation";
  label: string;
  placeholder: string;
  rows: number;
  longest: number;
  texts: TextAtStep[];
  line: string;
  /**
   * start, bid.N, trump, burial, exchange.N, TRICK.SEAT or end.
   */
  at: string;
  seeks: number;
  heard: {
    [k: string]: Heard;
  };
}
export interface TextAtStep {
  line: string;
  /**
   * start, bid.N, trump, burial, exchange.N, TRICK.SEAT or end.
   */
  at: string;
  text: string;
}
export interface StepTextMessages {
  typed: Stretches;
}
export interface Stretches {
  stretches: Stretch[];
}
/**
 * One stretch of typing, which began when the box showed `seen`.
 */
export interface Stretch {
  id: string;
  version: number;
  hand: string;
  line: string;
  /**
   * start, bid.N, trump, burial, exchange.N, TRICK.SEAT or end.
   */
  at: string;
  seen: string;
  text: string;
}
/**
 * A row of the browser's database, which later releases must read too. A removed file has no `base64`.
 */
export interface StoredFile {
  name: string;
  base64: string | null;
  written_ns: string;
}
export interface TickerMessages {
  tick: boolean;
}
/**
 * All that trick_pad.js draws.
 */
export interface TrickKeypad {
  labels: {
    [k: string]: string;
  };
  trumps: string[];
  rows: string[][];
  unused: {
    [k: string]: number;
  };
  places: TrickPlace[];
  seat: number;
  is_keeping: boolean;
  prompt: string;
  ruling: TrickSentence[];
}
export interface TrickPlace {
  name: string;
  played: string;
  kept: string;
  mark: ("legal" | "depends" | "illegal") | null;
  wins: boolean;
}
export interface TrickSentence {
  kind: "title" | "heading" | "headline" | "plain" | "quiet" | "success" | "warning" | "error" | "cards" | "table";
  text: string;
}
export interface TrickPadData {
  keypad: TrickKeypad;
  taps: number;
  heard: {
    [k: string]: number;
  };
}
export interface TrickPadMessages {
  outbox: Outbox;
}
/**
 * `changed` are the files that any tab has written since the last turn. `was_wiped` means that all are gone.
 */
export interface Turn {
  asking: Asking;
  changed: StoredFile[];
  was_wiped: boolean;
  failure: ("full" | "refused") | null;
}
export interface TurnTaken {
  answer: Reply;
  unsaved: StoredFile[];
}
