"""Example stories and graphs that ship with storykg."""
