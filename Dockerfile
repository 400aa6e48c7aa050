FROM python:3.12-slim

COPY requirements.txt /src/
RUN pip install --no-cache-dir --no-deps -r /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src && rm -r /src \
    && useradd --create-home armonia && install -d -o armonia -m 700 /data

USER armonia
ENV ARMONIA_HOME=/data
# MongoDB and Redis go into the image, so that their containers need no network.
RUN python -c "from armonia.local.download import server_programs; server_programs()"

VOLUME /data
ENTRYPOINT ["armonia"]
