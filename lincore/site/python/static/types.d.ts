// What the build writes to _python/manifest.json, what the page asks of its worker, and what it stores.

export type Runtime = {
  pyodide: string;
  library: string;
  worker: string;
  editor: string;
  prose: string;
  tables: Record<string, string>;
  bytes: number;
};
export type Page = { exercises: string[]; checks: string; questions: string };
export type Manifest = { pages: Record<string, Page>; runtime?: Runtime };

/** A function of bridge.py. A call that runs a reader's code is stopped after so many `seconds`. */
export type Call = { call: string; inputs: unknown[]; seconds?: number };
export type Job = { runtime: Runtime } | Call;
/** Where the worker finds an exercise's check: see `Request` in browser/_answers.py. */
export type Checks = Record<string, unknown>;
/** A question with its numbers filled in: see `Version` in lincore.book.questions. */
export type Posed = {
  prompt: string;
  figure?: string;
  alt?: string;
  options?: string[];
  unit?: string;
  stub?: string;
  solution?: string;
  rules?: [low: number, high: number, correct: boolean, hint: string][];
};

export type Editor = { text: string; focus: () => void };
/** What differs between the kinds of short answer. */
export type ShortKind = {
  /** Where it is answered on the homework page. A chapter's are there from the build. */
  fields: (id: string, posed: Posed) => HTMLElement;
  editor: (element: HTMLElement) => Editor;
  /** Fit the fields to another version. */
  show: (element: HTMLElement, posed: Posed, prose: typeof import("./prose.js")) => void;
  /** All that a text could mean, as values for the version's rules. */
  readings: (posed: Posed, text: string) => number[];
  /** What the editor holds for a text that was typed in a notebook. */
  inBox: (posed: Posed, text: string) => string;
  howToType: (posed: Posed) => string;
  howItIsRead: (value: number) => string;
};
export type Content = {
  text: string;
  /** Which of a question's sets of numbers it answers. */
  seed?: number;
  /** In homework, the id whose numbers it answers. */
  student?: string;
  /** The lines of the rubric that the reader has ticked. `done` if that is all of them. */
  ticks?: number[];
  done?: boolean;
  /** Names in files.js. */
  photos?: string[];
  /** This very text was checked, and was right or had to be stopped. */
  solved?: boolean;
  stopped?: boolean;
  /** From format 1, which did not say which text was right. */
  solvedEarlier?: boolean;
  /** The key of the version that "Start again" set aside. */
  undo?: string;
};
export type Version = Content & { key: string; id: string; time: number; replaces?: string };

export type Cell = {
  id?: string;
  cell_type: string;
  source: string | string[];
  metadata?: { id?: string; tags?: string[]; nbgrader?: { grade_id?: string } };
  attachments?: Record<string, Record<string, string | string[]>>;
  outputs?: ({ text?: unknown } & Record<string, unknown>)[];
};
export type Notebook = { cells: Cell[]; metadata?: Record<string, unknown> } & Record<
  string,
  unknown
>;

export type HandoutQuestion = {
  id: string;
  kind: string;
  title: string;
  effort: string;
  needs: string[];
  functionName: string;
  versions: Posed[];
  isChecked: boolean;
};
export type Handout = {
  notebook: Notebook;
  assignment: string;
  questions: HandoutQuestion[];
  /** Each data file's name, and its content in base64. */
  files: [name: string, content: string][];
  /** Its checks and data files, for the worker. */
  packed: string;
};
