"""The data source that `zebra_table.spark` registers."""
