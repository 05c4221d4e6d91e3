"""Corpora: files of stories, and the story generator."""

from kg.corpora.babi import write_babi
from kg.corpora.cluster import ordered_map
from kg.corpora.formats import read_parts, read_records, read_stories, read_story
from kg.corpora.json_stories import write_jsonl
from kg.corpora.output import open_output
from kg.corpora.parts import Correction, Part
from kg.corpora.records import Line, Record, check_lexicon, story_fault
from kg.corpora.source import Source, find_files, natural_order
from kg.corpora.unread import UnreadSummary

__all__ = [
    "Correction",
    "Line",
    "Part",
    "Record",
    "Source",
    "UnreadSummary",
    "check_lexicon",
    "find_files",
    "natural_order",
    "open_output",
    "ordered_map",
    "read_parts",
    "read_records",
    "read_stories",
    "read_story",
    "story_fault",
    "write_babi",
    "write_jsonl",
]
