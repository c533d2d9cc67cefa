"""The pages outside any campaign: home, one's account, and signing in and out."""
