-- A library as format 1 wrote it. Never edit this file: a new format gets a file of its own.
CREATE TABLE state (revision TEXT NOT NULL);
CREATE TABLE sources (
  source INTEGER PRIMARY KEY, location TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, via TEXT NOT NULL,
  stamp TEXT NOT NULL, status TEXT NOT NULL, digest TEXT NOT NULL);
CREATE TABLE records (source INTEGER NOT NULL, id TEXT NOT NULL, record TEXT NOT NULL, UNIQUE (source, id));
CREATE TABLE citations (source INTEGER NOT NULL, citing TEXT NOT NULL, count INTEGER NOT NULL, list TEXT NOT NULL);
CREATE INDEX citations_by_source ON citations (source, citing, count);
CREATE TABLE lookups (
  source INTEGER NOT NULL, question TEXT NOT NULL, answer TEXT NOT NULL, time INTEGER NOT NULL,
  PRIMARY KEY (source, question));
INSERT INTO state VALUES ('5f0c1a52-7d0b-4c58-9a39-0e6f4b1d2c11');
INSERT INTO sources VALUES
  (1, '/papers/thesis.tex', 'project', '', '', '', 'a1'),
  (2, '/papers/refs.bib', 'bibliography', '/papers/thesis.tex', '', '', 'b2'),
  (3, 'OpenAlex', 'online', '', '', '', '');
INSERT INTO records VALUES
  (1, '', '{"paper":{"title":"My thesis","authors":[]},"draft":true,"root":"/papers/thesis.tex"}'),
  (1, 'doe2001', '{"paper":{"title":"A book of examples","authors":["Doe, Jane"],"year":2001}}'),
  (2, 'doe2001', '{"paper":{"title":"A book of examples","authors":["Doe, Jane"],"year":2001}}'),
  (3, 'W1', '{"paper":{"title":"A Book of Examples","authors":["Doe, J."],"year":2001,"abstract":"Examples, collected."}}');
INSERT INTO citations VALUES (1, '', 1, '[["doe2001","As shown [CITE].","p. 3"]]');
INSERT INTO lookups VALUES (3, 'neighbourhood W1', '{"mostCiting":200,"references":"found"}', 1700000000000);
PRAGMA user_version = 1;
