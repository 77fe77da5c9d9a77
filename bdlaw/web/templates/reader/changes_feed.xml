{% set base = here.origin ~ here.choice.prefix %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ ui }}">
<title>{{ say("Changes to the Laws of Bangladesh") | text }}</title>
<id>urn:bdlaw:changes{% for act_id in act_ids %}:{{ act_id }}{% endfor %}</id>
<updated>{{ updated }}</updated>
<author><name>bdlaw</name></author>
<link rel="self" href="{{ base }}/changes.atom{{ watch_list }}"/>
<link href="{{ base }}/changes{{ watch_list }}"/>
{% for change in changes %}
{% set is_of_page = change.of == "page" and not change.is_arrival %}
<entry>
<title>{{ change.label | text }}{{ " (%s)" % say("on the site's page") | text if is_of_page }}: {{ change.title }}</title>
{% if change.of == "page" or change.kind == "new" %}
<id>urn:bdlaw:change:{{ change.act_id }}:{{ change.kind }}:{{ change.version }}:{{ change.seen_at[:10] }}{% for file in change.files if file.sha256 %}:{{ file.sha256[:12] }}{% endfor %}</id>
{% else %}
<id>urn:bdlaw:law:{{ change.act_id }}:{{ change.kind }}:{{ change.date }}:{{ (change.by_act_id or change.by_law or "") | urlencode }}</id>
{% endif %}
<updated>{{ change.seen_at }}</updated>
<category term="{{ change.kind }}"/>
<link href="{{ base }}{{ change.comparison_path or act_path(change.act_id) }}"/>
<link rel="via" href="{{ change.url }}"/>
<summary>{{ change.date | text }}: {{ change.details() | text }}</summary>
</entry>
{% endfor %}
</feed>
