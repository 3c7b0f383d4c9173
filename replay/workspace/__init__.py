"""All that one visitor can do, with no Streamlit. `Workspace` gathers it."""
