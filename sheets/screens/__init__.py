"""The pages that stay open at the table, put together from the features' regions."""
