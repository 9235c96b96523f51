"""Turns a study file into grid points, and each point into the steps that compute it."""
