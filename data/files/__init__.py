"""This package reads, writes and downloads files, whatever they hold."""
