"""The Streamlit dashboard. `server` starts it, `app` is its script, and each page has a module."""
