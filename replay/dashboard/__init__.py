"""The Streamlit dashboard. It presents what the referee says and decides nothing."""
