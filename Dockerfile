FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml README.md bdlaw_egg_settings.py ./
COPY bdlaw bdlaw
RUN python -m venv /opt/bdlaw && /opt/bdlaw/bin/pip install --no-cache-dir ".[scrapyd]"

FROM python:3.11-slim
COPY --from=build /opt/bdlaw /opt/bdlaw
COPY scrapyd.conf /etc/scrapyd/scrapyd.conf
RUN useradd --uid 10001 --create-home bdlaw && install -d -o bdlaw -g bdlaw /data
ENV PATH=/opt/bdlaw/bin:$PATH BDLAW_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
# Scrapyd, and `bdlaw listen`
EXPOSE 6800 8080
# A Worker that hosts this image runs its own command. BDLAW_CALLBACK_BASE names that Worker.
CMD ["bdlaw", "listen", "--host", "0.0.0.0"]
