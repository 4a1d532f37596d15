"""Commands that rebuild the models in resources/."""
