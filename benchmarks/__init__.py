"""Measurements of the real process against a Discord on 127.0.0.1. They need Linux: python -m benchmarks"""
