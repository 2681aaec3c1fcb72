"""Every key that we add to a message. They are saved with it, and the page reads some, so their text never changes."""

# In the `response_metadata` of a user's message.
SENT_WITH_THE_NEXT = "sent_with_the_next"
"""The two came in one input, and are one question."""
MID_STEP = "mid_step"
"""A `Command` added it while calls were open, so it begins no turn. An assistant's message may have this too."""

# In a reply's `response_metadata`.
ERROR = "error"
"""The code of the failure that ended the turn."""
STREAMED = "streamed"
WILL_NOT_RUN = "will_not_run"
"""By call id, the error that answers a call in place of running it."""
AWAITS_APPROVAL = "awaits_approval"
"""None of its calls has begun. The `approve` node takes this away."""
MAY_WRITE = "may_write"
"""The ids of its calls that write and were let through. The outcome of one that has no result is unknown."""
NOT_BY_A_MODEL = "not_by_a_model"
"""Our own code wrote this reply, so its calls lack any signature that a provider may ask for."""
PLAN = "plan"
"""What the planner made of the question. The next question builds on it."""

# Also there: what had to be left out to get this reply, which later requests leave out too.
STARTS_AFRESH = "starts_afresh"
"""The turns before this one."""
EARLIER_TURNS_BARE = "earlier_turns_bare"
"""Their provider's own fields."""
EARLIER_TURNS_AS_TEXT = "earlier_turns_as_text"
"""Their calls and results."""
ONLY_ITS_OWN_CALLS = "only_its_own_calls"
"""The calls that no model wrote."""
NO_MEDIA_IN_RESULTS = "no_media_in_results"
"""The images and files that tools have returned so far."""

# In a reply's `additional_kwargs`.
RAW_CALLS = "raw_tool_calls"
"""Lists of calls or streamed fragments, before LangChain completes cut-off JSON."""
CALL_EXTRAS = "tool_call_extras"
"""For each call in order, the provider's own fields, which must go back."""
OUTPUT_ITEMS = "output_items"
"""The order of a reply on the Responses API, with its reasoning and the provider's own calls, which must go back."""
ANNOTATIONS = "annotations"
"""What the answer cites, as from a web search."""

# In a tool result's `response_metadata`.
TELL_THE_USER = "tell_the_user"
"""The name of a note with which the answer ends, whatever the model says."""
IS_THE_ANSWER = "is_the_answer"
"""Its tool has `return_direct`, and so has every other in its step."""
HAS_ITS_OWN_MARK = "has_its_own_mark"
"""The tool's own text said [hidden], and we hid nothing in it."""
