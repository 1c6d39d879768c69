"""The fields of a JSON record that readers and writers agree on."""

# The fields of a record that Onoma reads, beside the text and the id.
OWN_FIELDS = ("entities", "token_spans", "unannotated", "unannotated_labels")
PLACE_FIELDS = ("geonames_id", "name", "lat", "lon", "country")
# Where Onoma, Prodigy, doccano and Label Studio's short export keep their spans.
SPAN_FIELDS = ("entities", "spans", "label", "labels")
