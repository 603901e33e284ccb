"""Stored formats that Python writes, and the migrations from their earlier versions."""
