"""From words for what was asked, such as "when will the rain stop", to topics. The tools and the planner share it."""
