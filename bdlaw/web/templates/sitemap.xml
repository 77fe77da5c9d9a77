<?xml version="1.0" encoding="utf-8"?>
<{{ root }} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for path in paths %}
<{{ item }}><loc>{{ here.origin }}{{ path }}</loc></{{ item }}>
{% endfor %}
</{{ root }}>
