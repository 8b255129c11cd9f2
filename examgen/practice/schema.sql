-- Version 1. Mastery, due dates and levels are all derived from these rows.

CREATE TABLE exams (
    id INTEGER PRIMARY KEY,
    minutes INTEGER NOT NULL,
    started REAL NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE problems (
    id INTEGER PRIMARY KEY,
    question TEXT NOT NULL,
    level INTEGER NOT NULL,
    stored TEXT NOT NULL,               -- as in answers.json
    exam INTEGER REFERENCES exams,
    retry_of INTEGER REFERENCES problems,
    paper TEXT UNIQUE,                  -- sheet id and problem number, for a remembered sheet
    worked_at REAL NOT NULL,
    tried REAL NOT NULL DEFAULT 0,      -- the share of its points attempted or given up
    known REAL NOT NULL DEFAULT 0       -- the share of its points that counts as known
);
CREATE INDEX problems_by_exam ON problems (exam);
CREATE INDEX problems_by_retry ON problems (retry_of);

CREATE TABLE parts (
    problem INTEGER NOT NULL REFERENCES problems,
    label TEXT NOT NULL,
    draft TEXT NOT NULL DEFAULT '""',   -- JSON: what is in the widget now
    steps_shown INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (problem, label)
);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    problem INTEGER NOT NULL REFERENCES problems,
    label TEXT NOT NULL,
    answers TEXT NOT NULL,              -- JSON: all the problem's answers when it was checked
    status TEXT NOT NULL,
    mistake TEXT,
    known REAL NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX attempts_by_problem ON attempts (problem);
