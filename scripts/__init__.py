"""Commands that rebuild what the package ships."""
