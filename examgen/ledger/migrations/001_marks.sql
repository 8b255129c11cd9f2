-- Submissions, markings and decisions are only ever added. Gradebooks and reports are queries.

CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,          -- the student id without case or width
    student TEXT NOT NULL,
    name TEXT NOT NULL,
    section TEXT NOT NULL,
    accounts TEXT NOT NULL              -- JSON: email, login and canvas_id, where known
);

CREATE TABLE assessments (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,                 -- "class" for work that counts
    settings TEXT NOT NULL              -- JSON: title, language, parts and their points
);

CREATE TABLE sheets (
    id INTEGER PRIMARY KEY,
    assessment INTEGER NOT NULL REFERENCES assessments,
    code TEXT NOT NULL,                 -- the sheet id that is printed on it
    person INTEGER REFERENCES people,   -- null for a sheet that anyone may sit
    version TEXT NOT NULL,
    problems TEXT NOT NULL,             -- JSON, as in record.json
    key_prints TEXT,                    -- JSON: each key to 3 digits, to find copying
    UNIQUE (assessment, code)
);

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    sheet INTEGER NOT NULL REFERENCES sheets,
    person INTEGER NOT NULL REFERENCES people,
    answers TEXT,                       -- JSON by label, or null where only the marks are known
    notices TEXT NOT NULL,              -- JSON: stray labels and the like
    digest TEXT NOT NULL,               -- of the answers, then "/" and the sheet or its version
    saved REAL,                         -- by the student's clock, if the file says
    received REAL NOT NULL,
    source TEXT NOT NULL                -- JSON: the path given, the file in it, and how to name it
);
CREATE INDEX submissions_by_sheet ON submissions (sheet);
CREATE INDEX submissions_by_person ON submissions (person);

-- A submission whose file was corrected and given again.
CREATE TABLE withdrawals (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    at REAL NOT NULL
);

-- One automatic marking. A person's latest counts.
CREATE TABLE markings (
    id INTEGER PRIMARY KEY,
    sheet INTEGER NOT NULL REFERENCES sheets,
    person INTEGER NOT NULL REFERENCES people,
    submission INTEGER REFERENCES submissions,
    at REAL NOT NULL
);
CREATE INDEX markings_by_sheet ON markings (sheet);

CREATE TABLE marks (
    marking INTEGER NOT NULL REFERENCES markings,
    label TEXT NOT NULL,
    status TEXT NOT NULL,
    score REAL NOT NULL,
    mistake TEXT,
    typed TEXT NOT NULL,                -- kept only where a person may need to look
    wrong_print TEXT NOT NULL,          -- an unexplained wrong answer to 3 digits
    review_en TEXT NOT NULL,            -- why it needs a person, if it does
    review_zh TEXT NOT NULL,
    PRIMARY KEY (marking, label)
) WITHOUT ROWID;

-- A person's word. The latest for a student and target counts, unless its action is "retract".
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    assessment INTEGER NOT NULL REFERENCES assessments,
    person INTEGER REFERENCES people,   -- null for everyone
    target TEXT NOT NULL,               -- a part, a problem's number, total, late, file or student
    action TEXT NOT NULL,
    value TEXT NOT NULL,
    reason TEXT NOT NULL,
    author TEXT NOT NULL,
    source TEXT NOT NULL,
    at REAL NOT NULL
);

-- Files that gave no submission. A row goes when its file is mended or taken away.
CREATE TABLE refusals (
    assessment INTEGER NOT NULL REFERENCES assessments,
    source TEXT NOT NULL,               -- JSON, as for a submission
    why_en TEXT NOT NULL,
    why_zh TEXT NOT NULL
);

-- Runs whose files were all written, so that a killed run's files can be told and undone.
CREATE TABLE runs (
    name TEXT PRIMARY KEY,
    at REAL NOT NULL
);
