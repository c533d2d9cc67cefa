"""Starting a campaign: from a named set of rules, or like one that the GM runs already."""
